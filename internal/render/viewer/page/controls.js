// Playback, the pointer and the URL's fragment.

let playing = 0; // the pending animation frame
let hover; // the pointer's latest event over the map
let addressTimer;
let waiting; // the changes that wait for their chapter to be unpacked
let dragged; // the pointer's latest event while it is down
let pressedAt; // where the pointer went down, until it has moved too far for a click

const validTurn = turn => Math.min(Math.max(Math.trunc(turn) || 1, 1), lastTurn);

const turnAsked = () => waiting?.turn ?? view.turn;

// The reader may move on while a chapter is unpacked, and only the latest wish is shown.
async function showWhenUnpacked() {
  let read = chapter;
  while (!frameOf(waiting.turn, read)) read = await readChapter(waiting.turn);
  const changes = waiting;
  [chapter, waiting] = [read, undefined];
  show(changes);
}

function show(changes) {
  changes = {...waiting, ...changes, turn: validTurn(changes.turn ?? turnAsked())};
  if (waiting || !frameOf(changes.turn)) {
    const unpacking = Boolean(waiting);
    waiting = changes;
    if (!unpacking) showWhenUnpacked();
    return;
  }
  Object.assign(view, changes);
  if (!nations[view.seat]) view.seat = 0;
  if (!offeredOverlays().includes(view.overlay)) view.overlay = "none";
  view.sector = chosenSector();
  $("slider").value = view.turn;
  $("turn").textContent = $("slider").ariaValueText = turnName(view.turn);
  updateNations();
  updateOverlays();
  updateDetails();
  updateCurves();
  updateEvents();
  drawMap();
  if (hover) describeHover();
  // Browsers limit how often a page may change its address. A link followed meanwhile must not be overwritten.
  const from = location.hash;
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => location.hash === from && history.replaceState(null, "", address()), 150);
}

function address() {
  const choice = view.army ? `&army=${view.army}` : view.sector >= 0 ? `&sector=${place(view.sector)}` : "";
  return `#turn=${view.turn}&nation=${view.seat}&overlay=${view.overlay}${choice}`;
}

function showAddress() {
  const asked = new URLSearchParams(location.hash.slice(1)), number = key => Math.trunc(asked.get(key)) || 0;
  const [, x, y] = (/^(\d+),(\d+)$/.exec(asked.get("sector")) ?? []).map(Number);
  pause();
  show({
    turn: number("turn"), seat: number("nation"), overlay: asked.get("overlay"),
    army: number("army"), sector: x < width && y < height ? y * width + x : -1,
  });
}

function pause() {
  cancelAnimationFrame(playing);
  playing = view.progress = 0;
  $("play").textContent = "Play";
}

function seek(turn) {
  pause();
  show({turn});
}

function togglePlay() {
  if (playing) return seek(turnAsked());
  if (view.turn === lastTurn) show({turn: 1});
  const glide = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  let then, elapsed = 0;
  const tick = now => {
    elapsed += (now - (then ?? now)) / 1000 * $("speed").value;
    then = now;
    playing = requestAnimationFrame(tick);
    if (waiting) return elapsed = 0; // the armies stay where they got to until the next chapter is unpacked
    if (elapsed < 1) {
      view.progress = glide ? Math.min(elapsed / .8, 1) : 0;
      return drawMap();
    }
    elapsed = 0;
    show({turn: view.turn + 1, progress: 0});
    if (turnAsked() === lastTurn) pause();
  };
  playing = requestAnimationFrame(tick);
  $("play").textContent = "Pause";
}

function describeHover() {
  const sector = sectorUnder(hover);
  mark(sector);
  if (sector >= 0) showTip(hover, tipFor(sector));
  else hideTip();
}

canvas.onpointerdown = event => pressedAt = dragged = event;
canvas.onpointermove = event => {
  if (pressedAt && Math.hypot(event.clientX - pressedAt.clientX, event.clientY - pressedAt.clientY) > 6) pressedAt = undefined;
  if (event.buttons && dragged && camera.zoom > 1) {
    const [x0, y0] = pointUnder(dragged), [x1, y1] = pointUnder(event);
    Object.assign(camera, {x: camera.x + x0 - x1, y: camera.y + y0 - y1});
    dragged = event;
    drawMap();
  }
  if (event.pointerType === "touch") return; // a finger cannot hover, and reads the panel of details
  hover = event;
  describeHover();
};
function stopHovering() {
  hover = dragged = undefined;
  hideTip();
  mark(-1);
}
canvas.onpointerleave = stopHovering;
// A click must not focus the map, or the arrows would stop stepping through turns.
canvas.onmousedown = event => {
  event.preventDefault();
  document.activeElement.blur();
};
canvas.onclick = event => {
  if (!pressedAt || event.detail > 1) return;
  stopHovering();
  chooseIn(sectorUnder(event));
};
canvas.ondblclick = event => zoomBy(2, pointUnder(event));
canvas.addEventListener("wheel", event => {
  if (!event.ctrlKey && camera.zoom === 1) return; // the page scrolls
  event.preventDefault();
  zoomBy(Math.exp(-event.deltaY / 300), pointUnder(event));
}, {passive: false});
