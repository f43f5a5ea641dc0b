// An OpenID Connect provider on loopback: `node oidc.mjs NODE_MODULES CONFIG_JSON`.
// The protocol is the oidc-provider package's. Only the page that asks who you are is ours.
import { createServer } from "node:http"
import { createRequire } from "node:module"
import { pathToFileURL } from "node:url"

const [modules, config] = process.argv.slice(2)
const { client, people } = JSON.parse(config)
const entry = createRequire(`${modules}/`).resolve("oidc-provider")
const { default: Provider } = await import(pathToFileURL(entry))

const server = createServer()
await new Promise(listening => server.listen(0, "127.0.0.1", listening))
const issuer = `http://127.0.0.1:${server.address().port}`
const provider = new Provider(issuer, {
  clients: [client],
  claims: { email: ["email", "email_verified"], profile: ["name"] },
  conformIdTokenClaims: false, // puts the address in the ID token, where Warta looks for it
  features: { devInteractions: { enabled: false }, rpInitiatedLogout: { enabled: false } },
  findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...people[sub] }) }),
})
const protocol = provider.callback()

server.on("request", async (request, response) => {
  const url = new URL(request.url, issuer)
  if (!url.pathname.startsWith("/interaction/")) return protocol(request, response)
  const accountId = url.searchParams.get("as")
  if (!accountId) {
    const links = Object.keys(people).map(name => `<p><a href="?as=${name}">${name}</a>`)
    return response.setHeader("Content-Type", "text/html").end(links.join(""))
  }
  const grant = new provider.Grant({ accountId, clientId: client.client_id })
  grant.addOIDCScope("openid email profile")
  const consent = { grantId: await grant.save() }
  await provider.interactionFinished(request, response, { login: { accountId }, consent })
})
console.log(`ready ${issuer}`)
