import type { ComponentType } from "preact";
import { useLoaded } from "../core/loading";
import { strings } from "../strings/common";
import { Button } from "./Button";
import { Empty, Loading } from "./notices";

/** A component whose code is fetched when it is first drawn. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  let loaded: ComponentType<Props> | undefined;
  return function Lazy(props: Props) {
    const { error } = useLoaded(() => (loaded ? undefined : load().then((component) => (loaded = component))), []);
    const Component = loaded;
    if (Component) return <Component {...props} />;
    if (!error) return <Loading />;
    // A browser remembers a failed import, and an upgraded server has other chunks. A reload mends both.
    return (
      <Empty icon="warning" title={strings.loadFailed}>
        <Button onClick={() => location.reload()}>{strings.reload}</Button>
      </Empty>
    );
  };
}
