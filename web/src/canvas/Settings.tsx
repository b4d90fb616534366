import { useLayoutEffect, useState } from "preact/hooks";
import { write } from "../core/requests";
import {
  CANVAS_COOLDOWN_SECONDS_DEFAULT,
  CANVAS_MAX_VOTERS_PER_ADDRESS_DEFAULT,
  CANVAS_WIDTH_DEFAULT,
  CANVAS_COOLDOWN_SECONDS_MOST,
  CANVAS_WIDTH_MOST,
  CANVAS_PALETTE_MOST,
  POLL_MAX_VOTERS_PER_ADDRESS_MOST,
  CANVAS_HEIGHT_IN_ROOM,
  CANVAS_WIDTH_IN_ROOM,
  CANVAS_COOLDOWN_SECONDS_IN_ROOM,
} from "../api/limits";
import { itemPath, type SettingsProps } from "../items/types";
import { canvasStrings as text } from "../strings/canvas";
import { Button } from "../ui/Button";
import { FormDialog } from "../ui/Dialog";
import { NumberField, Switch } from "../ui/fields";
import { ColorInput, colorName, SUGGESTED_COLORS } from "./ColorPicker";
import { type Canvas, type CanvasSettings } from "./types";

const ROOM_DEFAULTS = {
  width: CANVAS_WIDTH_IN_ROOM,
  height: CANVAS_HEIGHT_IN_ROOM,
  cooldownSeconds: CANVAS_COOLDOWN_SECONDS_IN_ROOM,
};
const LONE_DEFAULTS = {
  width: CANVAS_WIDTH_DEFAULT,
  height: CANVAS_WIDTH_DEFAULT,
  cooldownSeconds: CANVAS_COOLDOWN_SECONDS_DEFAULT,
};

function PaletteEditor({ value, onChange }: SettingsProps<string[]>) {
  const [color, setColor] = useState("#FF00AA");
  const isFull = value.length >= CANVAS_PALETTE_MOST;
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
        <small class="muted">{isFull ? text.paletteFull(CANVAS_PALETTE_MOST) : text.paletteHint}</small>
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
        max={CANVAS_COOLDOWN_SECONDS_MOST}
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
            max={CANVAS_WIDTH_MOST}
            placeholder={String(defaults[side])}
            value={value[side]}
            onChange={(length) => onChange({ ...value, [side]: length })}
          />
        ))}
      </div>
      <small class="muted">{text.sizeHint(CANVAS_WIDTH_MOST)}</small>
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
        max={POLL_MAX_VOTERS_PER_ADDRESS_MOST}
        placeholder={String(CANVAS_MAX_VOTERS_PER_ADDRESS_DEFAULT)}
        value={draft.maxVotersPerAddress}
        onChange={(maxVotersPerAddress) => setDraft({ ...draft, maxVotersPerAddress })}
      />
    </FormDialog>
  );
}
