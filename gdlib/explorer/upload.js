// Sends a file in pieces: Jupyter drops the connection, in silence, at a message over 10 MB.
const PIECE = 4_000_000;

function render({ model, el }) {
  const input = Object.assign(document.createElement("input"), { type: "file", accept: ".csv,.tsv,.txt,.xlsx", hidden: true });
  const button = Object.assign(document.createElement("button"), {
    className: "jupyter-widgets jupyter-button widget-upload mod-primary",
    textContent: "Upload a table",
    disabled: model.get("disabled"),
    onclick: () => input.click(),
  });
  input.onchange = async () => {
    const [file] = input.files;
    if (!file) return;
    const { name, size } = file;
    const sent = size > model.get("limit") ? 0 : size; // the kernel explains a refusal
    for (let at = 0; at === 0 || at < sent; at += PIECE) {
      const piece = await file.slice(at, Math.min(at + PIECE, sent)).arrayBuffer();
      model.send({ name, size, first: at === 0, last: at + PIECE >= sent }, undefined, [piece]);
    }
    input.value = ""; // so that the same file can be sent again once it is corrected
  };
  el.append(button, input);
}

export default { render };
