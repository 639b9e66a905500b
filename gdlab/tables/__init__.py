"""Read a student's own table in four steps: rows, header, columns, numbers."""
