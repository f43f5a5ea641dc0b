// Close to X's count. It only covers what was typed since the server's own, exact count.
function weigh(text) {
  const units = text
    .normalize()
    .replace(/https?:\/\/\S+/g, "x".repeat(23))
    .replace(/\p{RGI_Emoji}/gv, "xx")
  const light = /[\0-\u10ff\u2000-\u200d\u2010-\u201f\u2032-\u2037]/
  return [...units].reduce((sum, unit) => sum + (light.test(unit) ? 1 : 2), 0)
}

// The place in `after` that has the same words around it as `at` has in `before`.
function samePlace(before, after, at) {
  const { start, end } = shared(before, after)
  if (at <= start) return at
  if (at >= before.length - end) return at + after.length - before.length
  const unique = words => after.includes(words) && after.indexOf(words) === after.lastIndexOf(words)
  for (let reach = 32; reach >= 4; reach /= 2) {
    const [left, right] = [before.slice(Math.max(0, at - reach), at), before.slice(at, at + reach)]
    if (unique(left)) return after.indexOf(left) + left.length
    if (unique(right)) return after.indexOf(right)
  }
  return Math.min(at, after.length - end)
}

class Box {
  constructor(parent, data) {
    const root = element(parent, "div", { className: data.limit ? "w-box" : "w-box w-uncounted" })
    this.label = element(root, "label", { htmlFor: `text-${data.key}` })
    // The frame holds an unseen copy of the text, which makes it grow with the typing.
    this.frame = element(root, "div", { className: "w-box-frame" })
    this.area = element(this.frame, "textarea", { id: `text-${data.key}` })
    const foot = element(root, "div", { className: "w-box-foot" })
    this.status = element(foot, "span", { className: "w-box-status", role: "status" })
    this.counter = element(foot, "span", { className: "w-box-counter" })
    this.refusal = element(root, "div", { className: "w-note w-bad", role: "alert" })
    this.reason = element(this.refusal, "p")
    this.theirs = element(this.refusal, "p", { className: "w-paragraph" })
    this.retry = element(this.refusal, "button", {
      onclick: () => {
        edits.pending.get(data.key).base = this.data.version // they have now seen both texts
        this.typed()
      },
    })
    this.discard = element(this.refusal, "button", {
      onclick: () => {
        edits.drop(data.key)
        // Saving the saved text changes nothing, and tells the server that the other is given up.
        if (this.data.kept) edits.type(data.key, this.data.value, this.data)
        this.draw()
      },
    })
    this.area.oninput = () => this.typed()
    this.area.onkeyup = this.area.onpointerup = () => this.noteCaret()
    this.area.onblur = () => edits.flush()
    this.area.onkeydown = event => {
      if (event.key === "Enter" && this.data.rows === 1) event.preventDefault()
    }
    edits.author = data.author
    edits.recover(data.key)
  }

  noteCaret() {
    const { value: text, selectionStart, selectionEnd } = this.area
    edits.caret = { key: this.data.key, text, range: [selectionStart, selectionEnd] }
  }

  placeCaret({ text, range }) {
    this.area.setSelectionRange(...range.map(at => samePlace(text, this.area.value, at)))
  }

  // A colleague's save must not move the caret away from the words that it is among.
  show(text) {
    const focused = document.activeElement === this.area
    if (focused) this.noteCaret()
    this.area.value = text
    if (focused) this.placeCaret(edits.caret)
  }

  typed() {
    const { area, data } = this
    if (data.rows === 1 && area.value.includes("\n")) area.value = area.value.replace(/\n+/g, " ")
    this.noteCaret()
    edits.type(data.key, area.value, data)
    this.draw()
  }

  update(data) {
    const newSession = this.data?.session !== data.session
    const edit = edits.pending.get(data.key)
    this.data = data
    if (edit?.id === data.answered) {
      if (data.refusal) edit.refused = true
      else edits.drop(data.key)
    } else if (edit) {
      // Our own earlier save is no conflict, even if its answer was lost in a reload or restart.
      if (edit.known.includes(data.value)) edit.base = data.version
      if (newSession) edits.sendSoon()
    }
    this.draw()
  }

  draw() {
    const { area, data } = this
    const edit = edits.pending.get(data.key)
    const text = edit?.text ?? data.value
    // A server that trims must not take away the space that was just typed.
    const onlyTrimmed = area.matches(":focus") && area.value.trim() === text.trim()
    if (area.value !== text && !onlyTrimmed) this.show(text)
    Object.assign(area, { rows: data.rows, placeholder: data.placeholder, readOnly: data.disabled })
    this.frame.dataset.text = area.value
    this.frame.classList.toggle("w-unsaved", Boolean(edit))
    this.label.textContent = data.label

    const count = data.weighted ? weigh : text => [...text].length
    const length = data.length + count(area.value) - count(data.value)
    this.counter.textContent = data.limit ? `${length} / ${data.limit}` : ""
    this.counter.classList.toggle("w-over", Boolean(data.limit) && length > data.limit)

    const stuck = edit?.refused || edit?.overdue
    const state = edit?.refused && data.kept ? "kept" : stuck ? "waiting" : "saving"
    this.status.textContent = edit ? data.words[state] : data.status
    const newlyRefused = edit?.refused && this.refusal.hidden
    this.refusal.hidden = !edit?.refused
    this.reason.textContent = edit?.refused ? data.refusal : ""
    const overtaken = edit?.refused && !edit.known.includes(data.value)
    this.theirs.textContent = overtaken ? `${data.words.theirs} ${data.value}` : ""
    this.retry.textContent = overtaken ? data.words.overwrite : data.words.retry
    this.discard.textContent = data.words.discard
    // On a phone the reason would otherwise lie under the bar at the foot.
    if (newlyRefused && area.matches(":focus")) this.reason.scrollIntoView({ block: "nearest" })
  }
}

export default function ({ data, parentElement }) {
  const rebuilt = !parentElement.box
  const box = (parentElement.box ??= new Box(parentElement, data))
  const draw = () => box.draw()
  edits.boxes.set(data.key, draw)
  box.update(data)
  if (rebuilt && edits.caret?.key === data.key) {
    box.area.focus({ preventScroll: true })
    box.placeCaret(edits.caret)
  }
  return () => edits.boxes.get(data.key) === draw && edits.boxes.delete(data.key)
}
