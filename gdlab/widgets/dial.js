// What only the browser knows about a Dial: which control is in hand, what is half typed,
// and which keys belong to the notebook.
if (!window.gdlabDials) {
  window.gdlabDials = true;
  const { get, set } = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value");
  let inHand, halfTyped;

  const take = (control) => {
    inHand?.querySelector("input")?.blur();
    inHand = control;
    control?.nextElementSibling.click(); // the hidden button that tells dial.py
  };

  // A late answer from the kernel must not overwrite the typing, or undo the selecting before it.
  function show(text) {
    if (this === halfTyped) return;
    const allSelected = this.selectionEnd - this.selectionStart === this.value.length;
    set.call(this, text);
    if (allSelected && this === document.activeElement) this.setSelectionRange(0, text.length);
  }

  const mind = (box, event) => {
    Object.defineProperty(box, "value", { get, set: show, configurable: true });
    if (event.type === "input") {
      halfTyped = box;
    } else if ((event.type === "focusout" || event.key === "Enter") && box === halfTyped) {
      halfTyped = null;
      box.value += " "; // or the number that the box last held, typed again, would not be sent
      box.dispatchEvent(new Event("change", { bubbles: true }));
    } else if (event.key === "s" && (event.ctrlKey || event.metaKey)) {
      event.stopPropagation = () => {}; // the box would keep Ctrl+S from the notebook
    }
  };

  // Notebook 7 would take a slider's keys for its own shortcuts.
  window.addEventListener("keydown", ({ target, key }) => {
    target.closest?.(".gdlab-explorer .noUi-handle")
      ?.toggleAttribute("data-lm-suppress-shortcuts", /^(Arrow|Page|Home|End)/.test(key));
  }, true);

  for (const kind of ["pointerdown", "keydown", "input", "click", "focusin", "focusout"]) {
    document.addEventListener(kind, (event) => {
      if (!event.isTrusted) return;
      const control = event.target.closest?.(".gdlab-track, .gdlab-dial > .widget-text");
      if (control !== inHand && !kind.startsWith("focus")) take(control);
      if (control && event.target.matches("input")) mind(event.target, event);
    }, true);
  }
}
