import { useLayoutEffect, useState } from "preact/hooks";
import { write } from "../core/requests";
import {
  DEFAULT_COOLDOWN_SECONDS,
  DEFAULT_PAINTERS_PER_ADDRESS,
  DEFAULT_SIDE,
  LONGEST_COOLDOWN_SECONDS,
  LONGEST_SIDE,
  MOST_COLORS,
  MOST_VOTERS_PER_ADDRESS,
  ROOM_CANVAS_HEIGHT,
  ROOM_CANVAS_WIDTH,
  ROOM_COOLDOWN_SECONDS,
} from "../items/limits";
import { itemPath, type SettingsProps } from "../items/types";
import { canvasStrings as text } from "../strings/canvas";
import { Button } from "../ui/Button";
import { FormDialog } from "../ui/Dialog";
import { NumberField, Switch } from "../ui/fields";
import { ColorInput, colorName, SUGGESTED_COLORS } from "./ColorPicker";
import { type Canvas, type CanvasSettings } from "./types";

const ROOM_DEFAULTS = { width: ROOM_CANVAS_WIDTH, height: ROOM_CANVAS_HEIGHT, cooldownSeconds: ROOM_COOLDOWN_SECONDS };
const LONE_DEFAULTS = { width: DEFAULT_SIDE, height: DEFAULT_SIDE, cooldownSeconds: DEFAULT_COOLDOWN_SECONDS };

function PaletteEditor({ value, onChange }: SettingsProps<string[]>) {
  const [color, setColor] = useState("#FF00AA");
  const isFull = value.length >= MOST_COLORS;
  return (
    <div class="stack tight">
      <div class="swatches" role="group" aria-label={text.palette}>
        {value.map((each) => (
          <button
            key={each}
            type="button"
            class="swatch"
            aria-label={text.removeColor(colorName(each))}
            title={text.removeColor(colorName(each))}
            style={{ backgroundColor: each }}
            disabled={value.length === 1}
            onClick={() => onChange(value.filter((other) => other !== each))}
          />
        ))}
      </div>
      <div class="row">
        <span class="swatch" style={{ backgroundColor: color }}>
          <ColorInput label={text.newColor} value={color} onChange={setColor} />
        </span>
        <Button
          size="small"
          icon="plus"
          disabled={value.includes(color) || isFull}
          onClick={() => onChange([...value, color])}
        >
          {text.addColor}
        </Button>
        <small class="muted">{isFull ? text.paletteFull(MOST_COLORS) : text.paletteHint}</small>
      </div>
    </div>
  );
}

/** `emptyCooldown` is what holds if that field is left empty. */
function RuleFields({ value, onChange, emptyCooldown }: SettingsProps<CanvasSettings> & { emptyCooldown: number }) {
  const setPalette = (palette?: string[]) => onChange({ ...value, palette });
  return (
    <>
      <NumberField
        label={text.cooldown}
        min={0}
        max={LONGEST_COOLDOWN_SECONDS}
        placeholder={String(emptyCooldown)}
        value={value.cooldownSeconds}
        onChange={(cooldownSeconds) => onChange({ ...value, cooldownSeconds })}
      />
      <Switch
        label={text.limitColors}
        value={Boolean(value.palette)}
        onChange={(on) => setPalette(on ? SUGGESTED_COLORS : undefined)}
      />
      {value.palette && <PaletteEditor value={value.palette} onChange={setPalette} />}
    </>
  );
}

export function CreateFields({ value, onChange, inRoom }: SettingsProps<CanvasSettings>) {
  // The server's defaults for a lone canvas take thousands of painters, whom few who use this form have.
  useLayoutEffect(() => onChange({ ...ROOM_DEFAULTS, ...value }), []);
  const defaults = inRoom ? ROOM_DEFAULTS : LONE_DEFAULTS;
  return (
    <>
      <div class="columns">
        {(["width", "height"] as const).map((side) => (
          <NumberField
            key={side}
            label={text[side]}
            min={1}
            max={LONGEST_SIDE}
            placeholder={String(defaults[side])}
            value={value[side]}
            onChange={(length) => onChange({ ...value, [side]: length })}
          />
        ))}
      </div>
      <small class="muted">{text.sizeHint(LONGEST_SIDE)}</small>
      <RuleFields value={value} onChange={onChange} emptyCooldown={defaults.cooldownSeconds} />
    </>
  );
}

export function SettingsDialog({ id, canvas, onClose }: { id: string; canvas: Canvas; onClose(): void }) {
  const [draft, setDraft] = useState<CanvasSettings>({
    ...canvas,
    // A script may have set a fraction, which the field would refuse.
    cooldownSeconds: Number.isInteger(canvas.cooldownSeconds) ? canvas.cooldownSeconds : undefined,
  });
  async function save() {
    const { cooldownSeconds, palette = null, maxVotersPerAddress = null, newVoters } = draft;
    await write("PATCH", itemPath(id), { cooldownSeconds, palette, maxVotersPerAddress, newVoters });
    onClose();
  }
  return (
    <FormDialog title={text.settings} onSubmit={save} onClose={onClose}>
      <RuleFields value={draft} onChange={setDraft} emptyCooldown={canvas.cooldownSeconds} />
      <Switch
        label={text.newVoters}
        hint={text.newVotersHint}
        value={draft.newVoters ?? true}
        onChange={(newVoters) => setDraft({ ...draft, newVoters })}
      />
      <NumberField
        label={text.perAddress}
        hint={text.perAddressHint}
        min={1}
        max={MOST_VOTERS_PER_ADDRESS}
        placeholder={String(DEFAULT_PAINTERS_PER_ADDRESS)}
        value={draft.maxVotersPerAddress}
        onChange={(maxVotersPerAddress) => setDraft({ ...draft, maxVotersPerAddress })}
      />
    </FormDialog>
  );
}
