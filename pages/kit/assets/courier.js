export default function ({ data, setStateValue }) {
  edits.post = post => setStateValue("post", { ...post, session: data.session })
  // A box that is still on the page settles its own edit, once it has the saved text to show.
  for (const [key, edit] of edits.pending) {
    if (data.saved[key] === edit.id && !edits.boxes.has(key)) edits.drop(key)
  }
}
