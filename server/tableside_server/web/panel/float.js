// The page in a small window, for a VTT that has no place for it. Where the browser has Document
// Picture-in-Picture, the window stays on top.

/** @import { Table } from "../core/table.js" */
import { iconButton } from "../ui/controls.js";
import { notify } from "../ui/notices.js";
import { isPanel } from "./host.js";

const SIZE = { width: 375, height: 600 };
const HAS_WINDOWS = matchMedia("(hover: hover) and (min-width: 600px)");

/** @param {Table} table */
export function floatButton(table) {
  return (
    !isPanel &&
    HAS_WINDOWS.matches &&
    iconButton("float", "Float over your VTT", () => float(table))
  );
}

/** @param {Table} table */
async function float(table) {
  // The window would show the browser's error page, and stay on it.
  if (table.status === "offline") {
    return notify("The panel needs the server. Try again once you are back online.", "alert");
  }
  const address = `${location.origin}/?panel#${table.key}`;
  /** @type {Window | undefined} */
  const onTop = await Reflect.get(window, "documentPictureInPicture")
    ?.requestWindow(SIZE)
    .catch(() => undefined);
  if (onTop) return fill(onTop, address);
  const features = `popup,width=${SIZE.width},height=${SIZE.height}`;
  if (!open(address, `tableside-${table.id}-${table.seat}`, features)) {
    notify("The browser blocked the window. Allow pop-ups for this page.", "alert");
  }
}

/** Such a window cannot be sent to an address, so it gets a frame. @param {Window} onTop @param {string} src */
function fill({ document }, src) {
  const frame = Object.assign(document.createElement("iframe"), { src, title: "Tableside" });
  frame.style.cssText = "position: fixed; inset: 0; width: 100%; height: 100%; border: 0";
  document.title = "Tableside";
  document.body.append(frame);
}
