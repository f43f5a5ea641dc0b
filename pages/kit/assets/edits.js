// The edits that the server has not answered for. Every component's script starts with this file,
// and the first to load makes the one store that they share.
const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-")

// How many characters two texts share at their start, and then at their end.
function shared(one, other) {
  const most = Math.min(one.length, other.length)
  let start = 0
  let end = 0
  while (start < most && one[start] === other[start]) start++
  while (start + end < most && one.at(-1 - end) === other.at(-1 - end)) end++
  return { start, end }
}

function erased(before, after) {
  const { start, end } = shared(before, after)
  return before.length - start - end
}

class Edits {
  static PAUSE = 500
  static SLIP = 2 // characters; taking back more than this takes back a word
  static FIRST_RETRY = 4000
  static LAST_RETRY = 30000

  pending = new Map() // key -> {text, fullest, wiped, base, known, burst, id}, and sent, refused, overdue
  boxes = new Map() // key -> redraws that box, while it is on the page
  saved = {} // key -> id of the last edit that the server has saved
  kept = {} // key -> id of the last edit that the server has refused, but stored
  post = null // autosave.js's way to the server
  author = ""
  caret = null // where the editor is typing, in case Streamlit rebuilds the box

  constructor() {
    const leave = event => {
      if (!event.target.closest?.(".w-box textarea")) this.caret = null
      this.flush()
    }
    // Captured, so that the text leaves before whatever was tapped or pressed can act.
    addEventListener("pointerdown", leave, true)
    addEventListener("focusin", leave, true)
    addEventListener("keydown", e => e.key === "Enter" && (e.ctrlKey || e.metaKey) && this.flush(), true)
    addEventListener("visibilitychange", () => this.flush(), true)
    addEventListener("online", () => this.send())
  }

  slot(key) {
    return `warta/${this.author}/${key}`
  }

  // Takes up what an earlier visit left unsaved.
  recover(key) {
    const left = !this.pending.has(key) && localStorage.getItem(this.slot(key))
    if (left) this.pending.set(key, { wiped: [], ...JSON.parse(left), id: newId() })
  }

  type(key, text, shown) {
    let { base, known, burst, wiped, fullest = text } = this.pending.get(key) ?? {
      base: shown.version,
      known: [shown.value],
      burst: newId(),
      wiped: [],
    }
    // Words that are typed and erased between two saves still travel, for the sake of History.
    if (erased(fullest, text) > Edits.SLIP) {
      if (erased(fullest, wiped.at(-1) ?? known[0])) wiped = [...wiped, fullest]
      fullest = text
    } else if (erased(text, fullest)) fullest = text
    this.pending.set(key, { text, fullest, wiped, base, known, burst, id: newId() })
    this.sendSoon()
    this.keep(key)
  }

  sendSoon() {
    clearTimeout(this.timer)
    this.timer = setTimeout(() => this.send(), Edits.PAUSE)
  }

  keep(key) {
    const { text, fullest, wiped, base, known, burst } = this.pending.get(key)
    localStorage.setItem(this.slot(key), JSON.stringify({ text, fullest, wiped, base, known, burst }))
  }

  // The server has the text, so a later visit need not bring it again.
  unkeep(key) {
    // Another tab may have put newer typing in the slot.
    const kept = JSON.parse(localStorage.getItem(this.slot(key)))
    if (kept?.text === this.pending.get(key).text) localStorage.removeItem(this.slot(key))
  }

  drop(key) {
    this.unkeep(key)
    this.pending.delete(key)
  }

  // A box that is still on the page settles its own edit, once it has the saved text to show.
  settle() {
    for (const [key, edit] of this.pending) {
      if (this.saved[key] === edit.id && !this.boxes.has(key)) this.drop(key)
      else if (this.kept[key] === edit.id) (edit.refused = true), this.unkeep(key)
    }
  }

  flush() {
    if ([...this.pending.values()].some(edit => !edit.sent)) this.send()
  }

  send(patience = Edits.FIRST_RETRY) {
    clearTimeout(this.timer)
    this.settle() // a box may have left the page since the answer came
    const waiting = [...this.pending].filter(([, edit]) => !edit.refused)
    if (!waiting.length) return
    const edits = {}
    for (const [key, edit] of waiting) {
      edit.sent = true
      edit.overdue ||= patience > Edits.FIRST_RETRY
      edit.known = [...new Set([...edit.known, ...edit.wiped, edit.text])].slice(-20)
      edits[key] = { text: edit.text, wiped: edit.wiped, base: edit.base, burst: edit.burst, id: edit.id }
    }
    // A repeat must not interrupt a slow run, which may be handling a tap. A run that was cut off
    // with the connection is started again by Streamlit, and carries the last post.
    const idle = document.querySelector('[data-test-script-state="notRunning"]')
    if (patience === Edits.FIRST_RETRY || idle) this.post?.({ edits, attempt: newId() })
    // An edit whose box has left the page is in the end left to wait for that box's return.
    if (patience < Edits.LAST_RETRY || waiting.some(([key]) => this.boxes.has(key))) {
      this.timer = setTimeout(() => this.send(Math.min(2 * patience, Edits.LAST_RETRY)), patience)
    }
    for (const [key] of waiting) {
      this.keep(key)
      this.boxes.get(key)?.()
    }
  }
}

const edits = (window.wartaEdits ??= new Edits())

function element(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties))
}

