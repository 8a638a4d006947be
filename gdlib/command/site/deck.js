// A slider keeps its arrow keys and a button its space bar. A clicker's keys always turn the page.
const inUse = ({ key, target }) => !key.startsWith("Page") && target.closest?.(".gd-live, summary");

// Dragging a control on a touch screen is no swipe.
for (const output of document.querySelectorAll(".jupyter-widgets")) output.dataset.preventSwipe = "";

Reveal.initialize({
  width: 1280,
  height: 720,
  margin: 0,
  center: false,
  controlsLayout: "edges",
  hash: true,
  transition: "none",
  slideNumber: "c/t",
  scrollActivationWidth: null,
  keyboardCondition: (event) => !inUse(event),
  plugins: [RevealNotes],
});
Reveal.on("slidechanged", () => document.activeElement.blur());
