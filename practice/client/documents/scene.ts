import type { Data } from "../../shared/objects.ts";
import { gridOf } from "../canvas/grid.ts";
import { canvas } from "../core/globals.ts";
import { directoryFields, EmbeddedCollectionField, flag, number, text } from "../data/document-fields.ts";
import { type DataField, SchemaField } from "../data/fields.ts";
import { Document } from "./document.ts";

export class Scene extends Document {
  static override documentName = "Scene";

  static override defineSchema(): Record<string, DataField> {
    return {
      ...directoryFields(),
      active: flag(),
      navigation: flag(true),
      width: number(4000),
      height: number(3000),
      grid: new SchemaField({ type: number(1), size: number(100), distance: number(5), units: text("ft") }),
      tokens: new EmbeddedCollectionField("Token"),
    };
  }

  declare grid: Data;

  async view(): Promise<this> {
    if (canvas.ready) canvas._view(this);
    return this;
  }

  override prepareBaseData(): void {
    this.grid = gridOf(this._source.grid);
  }
}
