const FRAME_MS = 200;
const SLOP_PX = 4;
const ROOM_FOR_ROUNDING = 0.97;

// A slider jumps to a finger as it lands, though the finger may only mean to scroll the page.
// So it is held where it was, until the finger lifts or has moved sideways.
function waitForIntent(slider) {
  let touch = null;
  function release() {
    slider.value = touch.wanted;
    touch = null;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  }
  slider.onpointerdown = ({ pointerType, clientX, clientY }) => {
    const place = { x: clientX, y: clientY, held: slider.value, wanted: slider.value };
    touch = pointerType === "mouse" ? null : place;
  };
  slider.oninput = (event) => {
    if (!touch) return;
    touch.wanted = slider.value;
    slider.value = touch.held;
    event.stopImmediatePropagation();
  };
  slider.onpointermove = ({ clientX, clientY }) => {
    if (touch && Math.abs(clientX - touch.x) > Math.abs(clientY - touch.y) + SLOP_PX) release();
  };
  slider.onpointerup = () => touch && release();
  slider.ontouchend = slider.ontouchcancel = () => (touch = null); // it was a scroll
}

// Every frame was drawn by the Python explorer. This only picks the one that the controls name.
function wake(explorer) {
  const all = (selector, parent = explorer) => [...parent.querySelectorAll(selector)];
  const { knobs, pieces, frames } = JSON.parse(explorer.querySelector("script").textContent);
  const controls = all(".knob");
  let stillShown;

  function read(control, place) {
    const input = control.querySelector(":checked") || control.querySelector("input");
    if (input.type === "range") {
      const reading = knobs[place].choices[input.value];
      control.querySelector(".reading").textContent = reading;
      input.setAttribute("aria-valuetext", reading);
    }
    return input.type === "checkbox" ? Number(input.checked) : input.value;
  }

  function show() {
    const [still, moving, words] = frames[controls.map(read).join()];
    if (still !== stillShown) {
      const address = "data:image/svg+xml," + encodeURIComponent(pieces[still]);
      for (const image of all(".half > img")) image.src = address;
      stillShown = still;
    }
    for (const layer of all(".moving")) layer.innerHTML = pieces[moving];
    explorer.querySelector(".gdlab-words").innerHTML = pieces[words];
  }

  function wakeButtons(control) {
    const slider = control.querySelector("input");
    const play = control.querySelector(".play");
    let timer = null;
    let untouched = true; // the opening frame is from the middle of the run
    const moveTo = (index) => { slider.value = index; show(); };
    const pause = () => {
      clearInterval(timer);
      timer = null;
      untouched = false;
      if (play) play.textContent = play.dataset.play;
    };
    const advance = () => {
      moveTo(slider.valueAsNumber + 1);
      if (slider.value === slider.max) pause();
    };
    slider.addEventListener("input", pause);
    for (const preset of all("button[value]", control)) {
      preset.onclick = () => { pause(); moveTo(preset.value); };
    }
    for (const nudge of all("[data-by]", control)) {
      nudge.onclick = () => { pause(); moveTo(slider.valueAsNumber + Number(nudge.dataset.by)); };
    }
    if (play) play.onclick = () => {
      if (timer) return pause();
      if (untouched || slider.value === slider.max) moveTo(0);
      play.textContent = play.dataset.pause;
      timer = setInterval(advance, FRAME_MS);
    };
  }

  all("[type=range]").forEach(waitForIntent);
  controls.forEach(wakeButtons);
  explorer.oninput = show;
  explorer.onreset = () => setTimeout(show); // the controls change only after this event
  explorer.onsubmit = () => false; // Enter would reload the page
  show();
}

document.querySelectorAll(".explorer").forEach(wake);

// On a phone, each piece of a wide figure is a window on the one picture.
for (const figure of document.querySelectorAll("figure:has(.piece)")) {
  const address = figure.querySelector("img").src;
  for (const image of figure.querySelectorAll("image")) image.setAttribute("href", address);
  figure.classList.add("cut");
}

// A table that is too wide for the window shrinks until it can be seen whole.
function fitTables() {
  for (const table of document.querySelectorAll(".aligned, table:not(.explorer *)")) {
    table.style.zoom = 1;
    if (table.scrollWidth > table.clientWidth) {
      table.style.zoom = (ROOM_FOR_ROUNDING * table.clientWidth) / table.scrollWidth;
    }
  }
}
fitTables();
addEventListener("resize", fitTables);
addEventListener("toggle", fitTables, { capture: true });
