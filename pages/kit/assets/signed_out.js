// Leaves for the sign-in page once this tab's sign-in has ended, and takes unsaved typing along.
// The server closes the socket of an ended sign-in, so a lost connection is the cue to ask.
const UNSAVED = "warta-unsaved"

function watch() {
  const typedIn = new Set()
  addEventListener("input", event => typedIn.add(event.target), true)
  sessionStorage.removeItem(UNSAVED)

  function leave() {
    const inForms = [...typedIn]
      .filter(box => box.isConnected && box.matches("textarea, input[type=text]"))
      .filter(box => !box.matches(".w-box *, [autocomplete=new-password]"))
      .map(box => box.value)
    const inDrafts = [...(window.wartaEdits?.pending.values() ?? [])].map(edit => edit.text)
    sessionStorage.setItem(UNSAVED, JSON.stringify([...inDrafts, ...inForms].filter(Boolean)))
    location.replace(`/sign-in?${new URLSearchParams({ next: location.pathname + location.search })}`)
  }

  const timer = setInterval(async () => {
    if (document.querySelector('[data-test-connection-state="CONNECTED"]')) return
    const answer = await fetch("/signed-in").catch(() => null)
    if (answer?.status === 401) clearInterval(timer), leave()
  }, 1000)
  return leave
}

export default function ({ data }) {
  window.wartaLeave ??= watch()
  if (data.ended) window.wartaLeave()
}
