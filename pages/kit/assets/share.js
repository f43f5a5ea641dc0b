// Hands an approved post to the phone's share sheet, or else to the downloads folder.
const BETWEEN_DOWNLOADS = 150 // Safari keeps only the last of several that start at once

class Share {
  files = null

  constructor(parent, data) {
    this.data = data
    const { parts, pictures, words } = data
    parent.replaceChildren()
    const root = element(parent, "div", { className: "w-share" })
    const button = (textContent, onclick, className = "") =>
      element(root, "button", { type: "button", textContent, onclick, className })
    const sample = pictures.map(({ name }) => new File([], name, { type: "image/jpeg" }))
    this.hasSheet = Boolean(navigator.canShare?.(this.payload(sample)))
    this.main = button(this.hasSheet ? words.share : words.save, () => this.handOver(), "w-share-main")
    if (this.hasSheet && pictures.length) button(words.download, () => this.download(), "w-share-download")
    parts.slice(1).forEach((text, place) => button(words.later[place], () => this.copy(text, words.copied)))
    this.status = element(root, "p", { role: "status" })
    // Safari forgets a tap at the first await, so the files have to be here before it.
    this.main.disabled = true
    const sight = new IntersectionObserver(entries => {
      if (entries.some(entry => entry.isIntersecting)) sight.disconnect(), this.load()
    })
    sight.observe(this.main)
  }

  payload(files) {
    return files.length ? { files } : { text: this.data.parts[0] }
  }

  async load() {
    const fetched = async ({ url, name }) => {
      const answer = await fetch(url)
      if (!answer.ok) throw new Error(answer.statusText)
      return new File([await answer.blob()], name, { type: "image/jpeg" })
    }
    this.files = await Promise.all(this.data.pictures.map(fetched)).catch(() => null)
    this.status.textContent = this.files ? "" : this.data.words.unloaded
    this.main.disabled = false
  }

  handOver() {
    if (!this.files) return this.load()
    const [caption] = this.data.parts
    if (caption) this.copy(caption, this.data.words.paste)
    if (!this.hasSheet) return this.download()
    navigator.share(this.payload(this.files)).catch(({ name }) => {
      const dismissedOrOpen = name === "AbortError" || name === "InvalidStateError"
      if (!dismissedOrOpen) this.download()
    })
  }

  async copy(text, done) {
    try {
      await navigator.clipboard.writeText(text)
      this.status.textContent = done
    } catch {
      this.status.textContent = this.data.words.uncopied
      element(this.status, "q", { textContent: text })
    }
  }

  async download() {
    for (const file of this.files ?? []) {
      Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name }).click()
      await new Promise(done => setTimeout(done, BETWEEN_DOWNLOADS))
    }
  }
}

export default function ({ data, parentElement }) {
  const shown = JSON.stringify([data.parts, data.pictures])
  if (parentElement.shown !== shown) new Share(parentElement, data)
  parentElement.shown = shown
}
