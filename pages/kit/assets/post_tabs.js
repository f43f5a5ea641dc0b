// Review shows a phone one post at a time. At any width, this knows which posts have been on screen.
const WORDS_IN_SIGHT = 36 // pixels: about two lines
const DOUBLE_TAP = 600

const isShown = node => node.getClientRects().length > 0
const find = selector => document.querySelector(selector)
// A picture's name follows from its bytes, so after an edit only that slide has to be seen again.
const seenSlides = (window.wartaSeenSlides ??= new Set())

class Posts {
  constructor(data) {
    this.data = data
    this.seen = new Set()
    this.current = data.posts[0].name
    this.editing = false
  }

  panel(name) {
    return find(`.st-key-panel-${name}`)
  }

  // Under tabs the box takes the preview's place, and does not count: it shows no breaks or link.
  words(name) {
    const holders = `.w-post, .w-story${isShown(this.root) ? "" : ", textarea"}`
    return [...(this.panel(name)?.querySelectorAll(holders) ?? [])].filter(isShown)
  }

  strip(name) {
    return this.panel(name)?.querySelector(".w-strip")
  }

  post(name) {
    return this.data.posts.find(post => post.name === name)
  }

  // A post that changes while it is put away has to be seen again.
  update(data) {
    for (const { name, fingerprint } of data.posts) {
      if (!this.post(name)) this.arriving = name
      const hidden = !this.words(name).length
      if (hidden && fingerprint !== this.post(name)?.fingerprint) this.seen.delete(name)
    }
    this.data = data
  }

  get unseen() {
    return this.data.posts.map(post => post.name).filter(name => !this.seen.has(name) || this.unseenSlide(name) >= 0)
  }

  // The place of the first one, or -1.
  unseenSlide(name) {
    return (this.post(name).slides ?? []).findIndex(slide => !seenSlides.has(slide))
  }

  noteSlide(name) {
    const strip = this.strip(name)
    if (!strip?.clientWidth || this.editing) return
    const slide = strip.children[Math.round(strip.scrollLeft / strip.clientWidth)]
    if (slide?.naturalWidth && this.inSight([slide])) seenSlides.add(slide.dataset.name)
  }

  inSight(nodes) {
    const top = Math.max(0, this.root.getBoundingClientRect().bottom)
    const bottom = find(".st-key-action-bar")?.getBoundingClientRect().top ?? innerHeight
    return nodes.some(node => {
      const place = node.getBoundingClientRect()
      const visible = Math.min(place.bottom, bottom) - Math.max(place.top, top)
      const enough = node.matches("img") ? Math.min(place.height, bottom - top) / 2 : WORDS_IN_SIGHT
      return visible >= Math.min(enough, place.height - 1)
    })
  }

  open(name, { editing = false } = {}) {
    this.editing = editing
    if (this.post(name).label) this.current = name
    this.draw()
    if (this.current === name) find(".st-key-posts").scrollIntoView({ block: "start" })
    if (editing) {
      const box = this.panel(name).querySelector("textarea")
      box.setSelectionRange(0, 0) // at the hook, which is what is edited most
      box.focus({ preventScroll: true })
    } else if (!this.inSight(this.words(name))) this.words(name)[0]?.scrollIntoView({ block: this.current === name ? "nearest" : "center" })
    this.draw()
  }

  // The post's words first, and then each slide that is still unseen.
  lead(name) {
    const place = this.seen.has(name) ? this.unseenSlide(name) : -1
    if (place < 0 || this.editing || this.current !== name) this.open(name)
    const strip = this.strip(name)
    if (place < 0 || !strip) return
    strip.scrollTo({ left: place * strip.clientWidth, behavior: "instant" })
    const slide = strip.children[place]
    if (slide.complete && !slide.naturalWidth) slide.src = slide.getAttribute("src") // its download failed
    if (!this.inSight([slide])) strip.scrollIntoView({ block: "center" })
    this.draw()
  }

  attach(parent) {
    parent.replaceChildren()
    this.root = element(parent, "div", { className: "w-tabs" })
    const list = element(this.root, "div", { role: "tablist" })
    this.tabs = this.data.posts.filter(post => post.label).map(({ name, label }) => {
      const tab = element(list, "button", { type: "button", role: "tab", onclick: () => this.open(name) })
      element(tab, "b", { textContent: label })
      return { name, tab, mark: element(tab, "small") }
    })
    this.edit = element(this.root, "button", {
      type: "button",
      className: "w-edit",
      onclick: () => this.open(this.current, { editing: !this.editing }),
    })
  }

  draw() {
    const { words } = this.data
    // Writing the same text again would count as a change to the page, and draw once more.
    const say = (node, text) => node.textContent !== text && (node.textContent = text)
    if (this.post(this.current).frozen) this.editing = false
    for (const { name } of this.tabs) {
      const panel = this.panel(name)
      panel?.closest('[data-testid="stColumn"]').toggleAttribute("data-away", name !== this.current)
      panel?.toggleAttribute("data-editing", this.editing && name === this.current)
    }
    // A Story that was just asked for is drawn below the screen's edge.
    const [arrived] = this.words(this.arriving)
    if (arrived) (this.arriving = null), arrived.scrollIntoView({ block: "center" })
    for (const { name } of this.data.posts) {
      if (!this.seen.has(name) && this.inSight(this.words(name))) this.seen.add(name)
      this.noteSlide(name)
    }
    // The post that is being typed in needs no pointing out: a decision closes its box, and asks.
    const owed = this.unseen.filter(name => !(this.editing && name === this.current))
    for (const { name, tab, mark } of this.tabs) {
      const { trouble, frozen, leftOut } = this.post(name)
      tab.ariaSelected = name === this.current
      mark.toggleAttribute("data-trouble", Boolean(trouble))
      say(mark, trouble || (leftOut ? words.leftOut : owed.includes(name) && !frozen ? words.unseen : ""))
    }
    say(this.edit, this.editing ? words.done : words.edit)
    this.edit.disabled = this.post(this.current).frozen
    this.edit.toggleAttribute("data-editing", this.editing)
    const ways = [...document.querySelectorAll("[data-see]")]
    const next = ways.find(way => owed.includes(way.dataset.see))
    for (const way of ways) way.toggleAttribute("data-due", way === next)
    if (!next) return
    const { see: name, label } = next.dataset
    say(next.firstChild, this.seen.has(name) ? words.slides[this.unseenSlide(name)] : label)
  }

  tapped({ target }) {
    const way = target.closest("[data-see]")
    if (way) {
      const name = way.dataset.see
      this.lead(name)
      if (this.post(name).slides?.filter(slide => !seenSlides.has(slide)).length > 1) return
      // Approve comes to lie under the same finger.
      const row = way.closest(".st-key-decisions")
      row.inert = true
      setTimeout(() => (row.inert = false), DOUBLE_TAP)
    } else if (this.editing && target.closest('[class*="st-key-decide-"] button')) {
      this.open(this.current)
    } else if (isShown(this.edit) && !this.edit.disabled && target.matches(".w-post, .w-post :not(.w-fact, .w-fact *)")) {
      this.open(this.current, { editing: true })
    }
  }
}

export default function ({ data, parentElement }) {
  // Coming back from another page, the editor may meet other posts than those that were seen.
  const stayed = window.wartaPosts?.data.draft === data.draft && window.wartaPosts.root.isConnected
  const posts = (window.wartaPosts = stayed ? window.wartaPosts : new Posts(data))
  if (posts.root?.parentNode !== parentElement) posts.attach(parentElement)
  posts.update(data)
  posts.draw()

  parentElement.stop?.abort()
  const { signal } = (parentElement.stop = new AbortController())
  // The previews and the buttons are drawn after this, and Streamlit may rebuild any of them.
  const page = new MutationObserver(() => posts.draw())
  page.observe(find('[data-testid="stMain"]'), { childList: true, subtree: true, attributeFilter: ["class"] })
  signal.onabort = () => page.disconnect()
  addEventListener("scroll", () => posts.draw(), { signal, capture: true })
  document.addEventListener("load", () => posts.draw(), { signal, capture: true })
  addEventListener("resize", () => posts.draw(), { signal })
  addEventListener("click", event => posts.tapped(event), { signal })
  return () => parentElement.stop.abort()
}
