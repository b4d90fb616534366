import { useId, useMemo } from "preact/hooks";
import { browserMemory } from "../core/memory";
import { canvasStrings as text } from "../strings/canvas";
import { useKept } from "./place";

export const SUGGESTED_COLORS = Object.keys(text.colorNames);

export const colorName = (color: string) => text.colorNames[color] ?? color;

/** The colour in hand on a canvas: at first the last that this browser chose. It gives way if the palette lacks it. */
export function useColor(id: string, palette: string[] | undefined): [string, (color: string) => void] {
  const first = useMemo(() => browserMemory.get<string>("color") ?? SUGGESTED_COLORS[0], []);
  const [color = first, setColor] = useKept<string>(`color:${id}`);
  function choose(chosen: string) {
    browserMemory.set("color", chosen);
    setColor(chosen);
  }
  return [!palette || palette.includes(color) ? color : palette[0], choose];
}

interface ColorProps {
  value: string;
  onChange(color: string): void;
}

export function ColorInput({ label, value, onChange }: ColorProps & { label: string }) {
  const onInput = (event: Event) => onChange((event.currentTarget as HTMLInputElement).value.toUpperCase());
  return <input type="color" aria-label={label} title={label} value={value.toLowerCase()} onInput={onInput} />;
}

/** The palette's colours. Without a palette, some suggestions and the browser's own picker. */
export function ColorPicker({ palette, value, onChange }: ColorProps & { palette?: string[] }) {
  const name = useId();
  const colors = palette ?? SUGGESTED_COLORS;
  const isOther = !colors.includes(value);
  return (
    <fieldset class="swatches">
      <legend class="visually-hidden">{text.colors}</legend>
      {colors.map((color) => (
        <input
          key={color}
          class="swatch"
          type="radio"
          name={name}
          aria-label={colorName(color)}
          title={colorName(color)}
          style={{ backgroundColor: color }}
          checked={color === value}
          onChange={() => onChange(color)}
        />
      ))}
      {!palette && (
        <span class={isOther ? "swatch chosen" : "swatch any"} style={isOther ? { backgroundColor: value } : {}}>
          <ColorInput label={text.anyColor} value={value} onChange={onChange} />
        </span>
      )}
    </fieldset>
  );
}
