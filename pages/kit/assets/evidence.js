// Shows the source's sentence for a marked statement, with no trip to the server.
export default function ({ data, parentElement }) {
  parentElement.stop?.abort()
  const { signal } = (parentElement.stop = new AbortController())
  const show = event => {
    const mark = event.target.closest?.(".w-fact")
    if (!mark || (event.key && event.key !== "Enter")) return
    const sheet = element(document.querySelector(".stApp"), "figure", {
      className: "w-evidence",
      popover: "auto",
      role: "status",
      ontoggle: ({ newState }) => newState === "closed" && sheet.remove(),
    })
    const sentence = decodeURIComponent(mark.dataset.sentence)
    element(sheet, "figcaption", { textContent: mark.dataset.verdict })
    element(sheet, "blockquote", { textContent: sentence ? `“${sentence}”` : data.none })
    element(sheet, "cite", { textContent: decodeURIComponent(mark.dataset.outlet) })
    sheet.showPopover()
    const place = mark.getBoundingClientRect()
    const { offsetWidth: width, offsetHeight: height } = sheet
    const fitsBelow = place.bottom + height + 16 < innerHeight
    sheet.style.left = `${Math.max(8, Math.min(place.left, innerWidth - width - 8))}px`
    sheet.style.top = `${fitsBelow ? place.bottom + 8 : Math.max(8, place.top - height - 8)}px`
    const leave = ({ target }) => target === sheet || sheet.remove()
    addEventListener("scroll", leave, { capture: true, once: true })
  }
  addEventListener("click", show, { signal })
  addEventListener("keydown", show, { signal })
  return () => parentElement.stop.abort()
}
