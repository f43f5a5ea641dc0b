export default function ({ data, setStateValue }) {
  edits.post = post => setStateValue("post", { ...post, session: data.session })
  edits.saved = data.saved
  edits.kept = data.kept
  edits.settle()
}
