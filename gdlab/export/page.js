// Every frame was drawn by the Python explorer. This only picks the one that the controls name.
const FRAME_MS = 200;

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
    for (const nudge of all(".nudge", control)) {
      nudge.onclick = () => { pause(); moveTo(slider.valueAsNumber + Number(nudge.dataset.by)); };
    }
    if (play) play.onclick = () => {
      if (timer) return pause();
      if (untouched || slider.value === slider.max) moveTo(0);
      play.textContent = play.dataset.pause;
      timer = setInterval(advance, FRAME_MS);
    };
  }

  controls.forEach(wakeButtons);
  explorer.oninput = show;
  explorer.onsubmit = () => false; // Enter would reload the page
  show();
}

document.querySelectorAll(".explorer").forEach(wake);

// Nothing can be unfolded on paper.
let folded = [];
addEventListener("beforeprint", () => {
  folded = document.querySelectorAll("details:not([open])");
  folded.forEach((part) => (part.open = true));
});
addEventListener("afterprint", () => folded.forEach((part) => (part.open = false)));
