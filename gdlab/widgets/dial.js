// Two things about a Dial that only the browser knows. See dial.py.
if (!window.gdlabDials) {
  window.gdlabDials = true;
  let inHand;
  for (const kind of ["pointerdown", "keydown", "input", "click"]) {
    document.addEventListener(kind, (event) => {
      if (!event.isTrusted) return;
      const control = event.target.closest?.(".gdlab-track, .gdlab-dial > .widget-text");
      if (control !== inHand) (inHand = control)?.nextElementSibling.click();
      // A text box keeps every key to itself, and so would swallow Ctrl+S.
      if (control && event.key === "s" && (event.ctrlKey || event.metaKey)) {
        event.stopPropagation = () => {};
      }
    }, true);
  }
}
