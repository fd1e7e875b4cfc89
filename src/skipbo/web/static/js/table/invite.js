// The table's link, QR code and short code, and private links for a seat.

import { get, post } from "../api.js";
import { once, openSheet, toast } from "../dialogs.js";
import { byId } from "../dom.js";
import { _ } from "../words.js";
import { session } from "./session.js";

/** Fill a `link` of table.html. @param {string} id @param {{url: string, qr: string}} link */
function fillLink(id, { url, qr }) {
  const field = byId(`${id}-url`, HTMLInputElement);
  field.value = url;
  field.onfocus = () => field.select();
  byId(`${id}-qr`, HTMLImageElement).src = qr;
  byId(`${id}-copy`).onclick = () => {
    field.select();
    // Browsers keep the newer clipboard from pages on plain HTTP, as on a home network.
    toast(document.execCommand("copy") ? _("Link copied.") : _("Now copy the selected link."));
  };
  const share = byId(`${id}-share`);
  share.hidden = !navigator.share;
  share.onclick = () => navigator.share({ url }).catch(() => {}); // it fails when cancelled
}

export async function loadInvitation() {
  const { code, network, ...link } = await get(session.path("/invite"));
  fillLink("invite", link);
  byId("invite").hidden = false;
  byId("invite").classList.toggle("unreachable", !network.open);
  byId("code-line").hidden = !code || !network.open;
  byId("code").textContent = code;
  byId("code-site").textContent = new URL(network.url).host;
  byId("network-closed").hidden = network.open;
  byId("open-network").hidden = !network.can_open;
  byId("close-network").hidden = !(network.open && network.can_open);
  return network;
}

/** Make a link that moves a seat, and show it.
 * @param {number} seat @param {"link" | "reissue"} kind @param {string} text */
export async function showSeatLink(seat, kind, text) {
  const [link, network] = await Promise.all([
    session.post(`/seats/${seat}/${kind}`),
    get("/api/network"),
  ]);
  fillLink("seat", link);
  byId("seat-text").textContent = text;
  byId("seat-closed").hidden = network.open;
  openSheet("seat-link");
}

for (const [id, open] of Object.entries({ "open-network": true, "close-network": false })) {
  byId(id).onclick = once(async () => {
    await post("/api/network", { open });
    await loadInvitation();
  });
}
