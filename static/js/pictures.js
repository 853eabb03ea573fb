// Uploads a picture that is picked, pasted or dropped, and writes it into the post.
"use strict";

(() => {
  const { box, text, words } = editor;
  const picker = box.querySelector("input[type=file]");
  let uploading = 0;

  // From here on a picture travels by itself, and not with the form.
  picker.removeAttribute("name");
  picker.multiple = true;
  box.querySelector(".attach").hidden = true;
  text.form.removeAttribute("enctype");

  async function upload(file) {
    if (file.size > Number(words.most)) return editor.say(words.tooLarge, "error");
    editor.say(words.uploading);
    const was = text.value;
    const reply = await editor.post("upload/", { picture: file }, ({ ok, status }) => ok || status === 503);
    const { text: picture, detail = words.notUploaded, error = detail } = (await reply?.json().catch(() => null)) ?? {};
    if (!picture) return editor.say(error, "error");
    // Its description is left selected, to be typed over; but not under a typist's hands.
    const isIdle = text.value === was && text.selectionStart === text.selectionEnd;
    const at = isIdle ? text.selectionEnd : text.value.length;
    const lead = editor.gap(at);
    const described = isIdle ? [lead.length + 2, lead.length + picture.lastIndexOf("](")] : [];
    editor.replace(at, at, `${lead}${picture}\n\n`, ...described);
    return editor.say(words.uploaded, "ok");
  }

  async function take(files) {
    uploading += 1;
    for (const file of files) await upload(file);
    uploading -= 1;
  }

  editor.actions.picture = () => picker.click();
  picker.addEventListener("change", () => {
    take([...picker.files]);
    picker.value = "";
  });
  text.addEventListener("paste", (event) => {
    const { files, types } = event.clipboardData;
    // A word processor puts a picture of the copied text beside the text itself.
    if (!files.length || (types.includes("text/plain") && types.includes("text/html"))) return;
    event.preventDefault();
    take([...files]);
  });
  for (const name of ["dragover", "dragleave", "drop"]) {
    text.form.addEventListener(name, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      box.classList.toggle("dropping", name === "dragover");
      if (name === "drop") take([...event.dataTransfer.files]);
    });
  }

  // Ahead of htmx, which would send the post without the picture.
  document.addEventListener("submit", (event) => {
    if (event.target !== text.form) return;
    editor.say(uploading ? words.stillUploading : "", "warn");
    if (!uploading) return;
    event.preventDefault();
    event.stopPropagation();
  }, true);
})();
