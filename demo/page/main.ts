import "pipit-agent/web";
import "./shell/app.js";

// Without a service worker, as in some private windows, the page still works online.
navigator.serviceWorker?.register("offline.js").catch(() => {});
// It cannot see what was fetched before it started, nor which view is open.
void navigator.serviceWorker?.ready.then(({ active }) => {
  const tell = (urls: string[]) => active?.postMessage({ urls, isCoding: location.hash === "#coding" });
  const observer = new PerformanceObserver((list) => tell(list.getEntries().map(({ name }) => name)));
  observer.observe({ type: "resource", buffered: true });
});
