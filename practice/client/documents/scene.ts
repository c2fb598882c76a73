import type { Data } from "../../shared/objects.ts";
import { canvas } from "../core/globals.ts";
import { strict } from "../core/strict.ts";
import { directoryFields, EmbeddedCollectionField, flag, number, text } from "../data/document-fields.ts";
import { SchemaField, type DataField } from "../data/fields.ts";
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
    const { size, distance } = this._source.grid;
    const squares = (a: number, b: number) => Math.abs(Math.floor(a / size) - Math.floor(b / size));
    /** Point to point, in the scene's units. A diagonal step counts as one square. */
    const measurePath = (points: Data[]) => {
      const step = (to: Data, index: number) =>
        Math.max(squares(to.x, points[index]?.x), squares(to.y, points[index]?.y));
      return strict("measurePath()", {
        distance: distance * points.slice(1).reduce((sum, to, index) => sum + step(to, index), 0),
      });
    };
    this.grid = strict("Scene#grid", { ...this._source.grid, measurePath });
  }
}
