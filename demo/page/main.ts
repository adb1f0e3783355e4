import "pipit-agent/web";
import "./shell/app.js";

// Without a service worker, as in some private windows, the page still works online.
navigator.serviceWorker?.register("offline.js").catch(() => {});
