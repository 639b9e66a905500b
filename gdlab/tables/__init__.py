"""Read a student's own table: file to text, text to cells, cells to numbers."""
