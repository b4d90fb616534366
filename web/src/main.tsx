import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/layers.css";
import "./pages/pages.css";
import "./charts/charts.css";
import { type ComponentType, render } from "preact";
import { startTheme } from "./core/theme";
import { pagePath } from "./core/urls";
import { ConnectionBanner } from "./pages/chrome";
import { JoinPage } from "./pages/Join";
import { MissingPage, ParticipantPage } from "./pages/Participant";
import { withHostForms } from "./poll/forms/lookup";
import { DIRECTION, LANGUAGE } from "./strings/format";
import { ignoreStrayClicks } from "./ui/clicks";
import { lazy } from "./ui/lazy";
import { Toasts } from "./ui/toasts";

const HomePage = lazy(async () => (await import("./pages/Home")).HomePage);

/** The pages at `ID/NAME`. gateway/site/pages.cpp serves the shell at the same paths. */
const ITEM_PAGES: Record<string, ComponentType<{ id: string }>> = {
  host: lazy(async () => (await withHostForms(import("./host/Console"))).ConsolePage),
  present: lazy(async () => (await import("./stage/Projector")).ProjectorPage),
  overlay: lazy(async () => (await import("./stage/Overlay")).OverlayPage),
  check: lazy(async () => (await import("./check/Check")).CheckPage),
};

function Page() {
  const [first, second] = pagePath;
  if (!first) return <HomePage />;
  if (first === "j" && pagePath.length <= 2) return <JoinPage code={second ?? ""} />;
  const ItemPage = second ? ITEM_PAGES[second] : ParticipantPage;
  return ItemPage && pagePath.length <= 2 ? <ItemPage id={first} /> : <MissingPage />;
}

Object.assign(document.documentElement, { lang: LANGUAGE, dir: DIRECTION });
document.documentElement.dataset.page = pagePath[1] ?? "";
startTheme();
ignoreStrayClicks();
render([<ConnectionBanner />, <Page />, <Toasts />], document.getElementById("app") ?? document.body);
