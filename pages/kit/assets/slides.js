// Instagram's pictures, to swipe through. The strip outlives a rerun, and its place a rebuild.
const places = (window.wartaSlides ??= new Map())

class Slides {
  constructor(parent, { key, pictures, words }) {
    Object.assign(this, { key, pictures })
    parent.replaceChildren()
    const root = element(parent, "div", { className: "w-slides" })
    this.strip = element(root, "div", { className: "w-strip", onscroll: () => this.scrolled() })
    for (const { name, url, alt } of pictures) element(this.strip, "img", { src: url, alt }).dataset.name = name
    const button = (className, ariaLabel, onclick) =>
      element(root, "button", { type: "button", className, ariaLabel, onclick })
    this.back = button("w-slide-back", words.previous, () => this.step(-1))
    this.on = button("w-slide-on", words.next, () => this.step(1))
    this.count = element(root, "span", { className: "w-slide-count", role: "status", hidden: !pictures[1] })
    this.alt = element(root, "p", { className: "w-slide-alt", hidden: true })
    const toggle = button("w-slide-alt-toggle", words.alt, () => {
      toggle.ariaExpanded = !(this.alt.hidden = !this.alt.hidden)
    })
    toggle.ariaExpanded = false
    this.show(Math.min(places.get(key) ?? 0, pictures.length - 1))
    // A strip that was hidden, as behind the other tab, comes back scrolled to its start.
    new ResizeObserver(() => {
      this.strip.scrollTo({ left: this.place * this.strip.clientWidth, behavior: "instant" })
    }).observe(this.strip)
  }

  step(by) {
    this.strip.scrollTo({ left: (this.place + by) * this.strip.clientWidth })
  }

  scrolled() {
    const { scrollLeft, clientWidth } = this.strip
    if (clientWidth) this.show(Math.round(scrollLeft / clientWidth))
  }

  show(place) {
    places.set(this.key, (this.place = place))
    this.count.textContent = `${place + 1}/${this.pictures.length}`
    this.alt.textContent = this.pictures[place].alt
    this.back.hidden = place === 0
    this.on.hidden = place === this.pictures.length - 1
  }
}

export default function ({ data, parentElement }) {
  const shown = JSON.stringify([data.key, data.pictures])
  if (parentElement.shown !== shown) new Slides(parentElement, data)
  parentElement.shown = shown
}
