// Text to be pasted elsewhere. Streamlit's own code block would load 1.5 MB to show it.
export default function ({ data, parentElement }) {
  parentElement.replaceChildren()
  const box = element(parentElement, "div", { className: "w-copy" })
  const text = element(box, "p", { className: "w-paragraph", textContent: data.text })
  const button = element(box, "button", { type: "button", textContent: data.words.copy })
  button.onclick = async () => {
    getSelection().selectAllChildren(text) // left for the editor, should the browser refuse
    await navigator.clipboard.writeText(data.text)
    getSelection().empty()
    button.textContent = data.words.copied
  }
}
