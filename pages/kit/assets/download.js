// Hands the browser a file that the server made after a tap, once.
export default function ({ data, setTriggerValue }) {
  if (window.wartaDownloaded === data.id) return
  window.wartaDownloaded = data.id
  const bytes = Uint8Array.from(atob(data.base64), letter => letter.charCodeAt(0))
  const href = URL.createObjectURL(new Blob([bytes], { type: data.mime }))
  Object.assign(document.createElement("a"), { href, download: data.name }).click()
  setTriggerValue("taken", true)
}
