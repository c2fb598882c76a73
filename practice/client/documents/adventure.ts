import { type Data, deepClone, type Loose } from "../../shared/objects.ts";
import { DialogV2 } from "../apps/dialog.ts";
import { game } from "../core/globals.ts";
import { commonFields, documentClass, documentName, image, text } from "../data/document-fields.ts";
import { ArrayField, type DataField, ObjectField } from "../data/fields.ts";
import { Document } from "./document.ts";

const CONTENTS = {
  folders: "Folder",
  actors: "Actor",
  items: "Item",
  journal: "JournalEntry",
  scenes: "Scene",
  combats: "Combat",
  macros: "Macro",
};

/** The practice table has no documents of these kinds. */
const OTHERS = ["cards", "playlists", "tables"];

export class Adventure extends Document {
  static override documentName = "Adventure";

  static override defineSchema(): Record<string, DataField> {
    const contents = [...Object.keys(CONTENTS), ...OTHERS].map((key) => [key, new ArrayField(new ObjectField())]);
    return {
      ...commonFields(),
      name: documentName(),
      img: image(""),
      caption: text(),
      description: text(),
      ...Object.fromEntries(contents),
    };
  }

  /** Foundry has an importer's window here. */
  override get sheet(): Loose {
    const render = async () => {
      if (!(await DialogV2.confirm({ window: { title: `Import ${this.name}?` }, content: this._source.description })))
        return;
      await this.import();
      await game.journal.get(this._source.journal[0]?._id)?.sheet.render({ force: true });
    };
    return { render };
  }

  async prepareImport(): Promise<Data> {
    const data: Data = { toCreate: {}, toUpdate: {}, documentCount: 0 };
    for (const [key, name] of Object.entries(CONTENTS)) {
      for (const source of deepClone(this._source[key])) {
        (data[game.collections.get(name).has(source._id) ? "toUpdate" : "toCreate"][name] ??= []).push(source);
        data.documentCount++;
      }
    }
    return data;
  }

  async importContent({ toCreate, toUpdate }: Data): Promise<Data> {
    const result: Data = { created: {}, updated: {} };
    for (const [name, sources] of Object.entries(toCreate))
      result.created[name] = await documentClass(name).createDocuments(sources, { keepId: true });
    for (const [name, sources] of Object.entries(toUpdate))
      result.updated[name] = await documentClass(name).updateDocuments(sources, { diff: false, recursive: false });
    return result;
  }

  async import({ dialog = true } = {}): Promise<Data> {
    const data = await this.prepareImport();
    const question = {
      window: { title: "Overwrite?" },
      content: "Some of this adventure is in the world already, and would be overwritten.",
    };
    const isRefused = dialog && Object.keys(data.toUpdate).length > 0 && !(await DialogV2.confirm(question));
    return isRefused ? { created: {}, updated: {} } : this.importContent(data);
  }
}
