// Tells the server what was on screen when a decision was tapped. The server cannot know: by the
// time that the tap arrives it may have drawn a newer revision, or saved typing that came with it.
const DECISIONS = '[class*="st-key-decide-"] button'
const TIME_TO_NOTICE = 1000

export default function ({ data, parentElement, setStateValue }) {
  const before = parentElement.shown
  const preview = ({ revision, plans }) => JSON.stringify([revision, plans])
  const changed = before?.draft === data.draft && preview(before) !== preview(data)
  // A draft that could not be approved a moment ago has not changed under anyone's finger.
  if (changed && before.ready) parentElement.changedAt = performance.now()
  parentElement.shown = data
  // The next story must be met at its title, not where the last one's scrolling ended.
  if (window.wartaReviewed !== data.draft) document.querySelector('[data-testid="stMain"]').scrollTo(0, 0)
  window.wartaReviewed = data.draft
  parentElement.stop?.abort()
  const { signal } = (parentElement.stop = new AbortController())

  const look = () => ({
    draft: data.draft,
    revision: data.revision,
    plans: data.plans,
    unseen: window.wartaPosts?.data.draft === data.draft ? window.wartaPosts.unseen : Object.keys(data.plans),
    unpreviewed:
      [...edits.pending.keys()].some(key => edits.boxes.has(key)) ||
      performance.now() - (parentElement.changedAt ?? -Infinity) < TIME_TO_NOTICE,
  })
  const on = (type, listener) => addEventListener(type, listener, { signal, capture: true })

  on("pointerdown", () => (parentElement.atTouch = look()))
  on("click", event => {
    if (!event.target.closest?.(DECISIONS)) return
    const seen = (event.detail && parentElement.atTouch) || look()
    // Elsewhere in Streamlit, Ctrl+Enter in a text box only applies the text. It must not publish.
    if (!event.detail && document.activeElement.matches("textarea")) seen.unpreviewed = true
    setStateValue("seen", seen)
  })
  on("keydown", event => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.repeat) return
    if (document.querySelector('[data-testid="stDialog"]')) return
    const button =
      document.querySelector("[data-see][data-due]") ??
      document.querySelector('[class*="st-key-decide-all"] button, [class*="st-key-confirm-"] button')
    if (!button || getComputedStyle(button).pointerEvents === "none") return
    event.preventDefault()
    button.click()
  })
  return () => parentElement.stop.abort()
}
