import type { ComponentType } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { useLoaded } from "../core/loading";
import { strings } from "../strings/common";
import { Button } from "./Button";
import { Empty, Loading } from "./notices";

/** A component whose code is fetched when it is first drawn, and again if the network comes back without it. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  let loaded: ComponentType<Props> | undefined;
  return function Lazy(props: Props) {
    const [online, setOnline] = useState<Event>();
    useLayoutEffect(() => {
      addEventListener("online", setOnline);
      return () => removeEventListener("online", setOnline);
    }, []);
    const fetchCode = () => (loaded ? undefined : load().then((component) => (loaded = component)));
    const { error } = useLoaded(fetchCode, [online]);
    const Component = loaded;
    if (Component) return <Component {...props} />;
    if (!error) return <Loading />;
    // A browser may remember a failed import, and an upgraded server has other chunks. A reload mends both.
    return (
      <Empty icon="warning" title={strings.loadFailed}>
        <Button onClick={() => location.reload()}>{strings.reload}</Button>
      </Empty>
    );
  };
}
