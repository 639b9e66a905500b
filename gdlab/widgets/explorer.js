// An explorer in the browser. It builds the elements that controls.py describes, and keeps one rule:
//
//   Every action joins one numbered list. The kernel takes the list in order, and its answer
//   sets the controls only when it has caught up with the list.
//
// So however slow the kernel or the network, no action overtakes or undoes a later one.
const FRAME_MS = 200;
let showing = false; // true while an answer moves a slider, which is not an action

async function render({ model, el }) {
  const setters = new Map();
  const cleanUps = [];
  let halfTyped = null;

  function waiting() {
    return model.get("actions").filter(([number]) => number > model.get("answer").handled);
  }

  function report(id, value) {
    finishTyping();
    const earlier = waiting();
    const number = model.get("answer").handled + earlier.length + 1;
    model.set("actions", [...earlier, [number, id, value]]);
    model.save_changes();
  }

  function finishTyping() {
    const typed = halfTyped;
    halfTyped = null;
    if (typed) report(typed.id, typed.box.value);
  }

  function showAnswer() {
    const answer = model.get("answer");
    moving.innerHTML = answer.picture;
    if (waiting().length) return;
    showing = true;
    for (const [id, properties] of answer.shown) {
      if (id !== halfTyped?.id) setters.get(id)(properties);
    }
    showing = false;
  }

  function showStill() {
    still.src = "data:image/svg+xml," + encodeURIComponent(model.get("still"));
  }

  async function build({ id, tag, fixed, children, slider, plays }) {
    const element = Object.assign(document.createElement(tag), fixed);
    element.append(...(await Promise.all(children.map(build))));
    setters.set(id, (properties) => update(element, properties));
    if (slider) {
      await wakeSlider(element, id, await model.widget_manager.get_model(slider));
    } else if (plays) {
      wakePlay(element, plays, await model.widget_manager.get_model(plays.slider));
    } else if (element.type === "text") {
      wakeBox(element, id);
    } else if (element.type === "checkbox") {
      element.onchange = () => report(id, element.checked);
    } else if (tag === "select") {
      element.onchange = () => report(id, element.selectedIndex);
    } else if (tag === "button") {
      element.onclick = () => report(id, null);
    }
    return element;
  }

  async function wakeSlider(element, id, slider) {
    const view = await model.widget_manager.create_view(slider);
    element.append(view.el);
    view.listenTo(slider, "change:value", () => showing || report(id, slider.get("value")));
    setters.set(id, (properties) => slider.set(properties));
    cleanUps.push(() => view.remove());
  }

  function wakeBox(box, id) {
    box.oninput = () => (halfTyped = { id, box });
    box.onblur = finishTyping;
    box.onkeydown = (event) => {
      if (event.key === "Enter" && !event.isComposing) finishTyping();
    };
  }

  function wakePlay(button, words, slider) {
    let timer = null;
    let reached;
    const isAtEnd = () => slider.get("value") === slider.get("max");
    const moveTo = (notch) => slider.set("value", (reached = notch));
    const pause = () => {
      clearInterval(timer);
      timer = null;
      button.textContent = words.play;
    };
    const advance = () => {
      const wasDragged = slider.get("value") !== reached;
      if (wasDragged || isAtEnd()) pause();
      else moveTo(reached + 1);
    };
    const play = () => {
      moveTo(isAtEnd() ? 0 : slider.get("value"));
      timer = setInterval(advance, FRAME_MS);
      button.textContent = words.pause;
    };
    button.onclick = () => (timer ? pause() : play());
    cleanUps.push(pause);
    pause();
  }

  // The notebook would take a menu's or a slider's keys for its own shortcuts.
  function keepPlainKeys(event) {
    if (!page.contains(event.target)) return;
    const isNotebooks = event.ctrlKey || event.metaKey || event.key === "Escape";
    const runsCell = event.key === "Enter" && (event.shiftKey || event.altKey);
    event.target.toggleAttribute("data-lm-suppress-shortcuts", !isNotebooks && !runsCell);
  }

  const page = await build(model.get("page"));
  const [still, moving] = page.querySelector(".gdlab-stage").children;
  showStill();
  showAnswer();
  el.append(page);
  model.on("change:still", showStill);
  model.on("change:answer", showAnswer);
  window.addEventListener("keydown", keepPlainKeys, true);
  return () => {
    window.removeEventListener("keydown", keepPlainKeys, true);
    for (const cleanUp of cleanUps) cleanUp();
  };
}

function update(element, properties) {
  for (const [name, value] of Object.entries(properties)) {
    if (element[name] === value) continue;
    element[name] = value;
    // Or what is typed next would be joined to the new number.
    if (name === "value" && element === document.activeElement) element.select();
  }
}

export default { render };
