// What only the browser knows about a Dial: which control is in hand, what is half typed,
// and which keys belong to the notebook.
if (!window.gdlabDials) {
  window.gdlabDials = true;
  const { get } = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value");
  let inHand;

  const take = (control) => {
    inHand?.querySelector("input")?.blur();
    inHand = control;
    control?.nextElementSibling.click(); // the hidden button that tells dial.py
  };

  const mind = (box, event) => {
    if (event.type === "input") {
      // A late answer from the kernel must not overwrite the typing.
      Object.defineProperty(box, "value", { get, set() {}, configurable: true });
    } else if ((event.type === "focusout" || event.key === "Enter") && Object.hasOwn(box, "value")) {
      delete box.value;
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

  for (const kind of ["pointerdown", "keydown", "input", "click", "focusout"]) {
    document.addEventListener(kind, (event) => {
      if (!event.isTrusted) return;
      const control = event.target.closest?.(".gdlab-track, .gdlab-dial > .widget-text");
      if (control !== inHand && kind !== "focusout") take(control);
      if (control && event.target.matches("input")) mind(event.target, event);
    }, true);
  }
}
