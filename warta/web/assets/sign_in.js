// An invitation's token follows "#", so only this script can put it in the form.
function readInvitation() {
  const invited = location.pathname === "/invitation" && location.hash.length > 1
  document.querySelector("main").classList.toggle("invited", invited)
  if (invited) document.getElementById("link").value = location.hash
}
readInvitation()
addEventListener("hashchange", readInvitation)

// What the desk's page held when its sign-in ended: see pages/kit/assets/signed_out.js.
const unsaved = document.getElementById("unsaved")
for (const text of JSON.parse(sessionStorage.getItem("warta-unsaved")) ?? []) {
  unsaved.append(Object.assign(document.createElement("textarea"), { value: text, readOnly: true, rows: 4 }))
  unsaved.hidden = false
}

// A second tap would cancel the first, whose answer carries the sign-in.
const holdButtons = held => document.querySelectorAll("button").forEach(each => (each.disabled = held))
addEventListener("submit", () => {
  holdButtons(true)
  setTimeout(() => holdButtons(false), 20000)
})
addEventListener("pageshow", () => holdButtons(false))
