import { drawCard } from "../chat/card.ts";
import { forgetReading } from "../data/card.ts";

export class CardMessage<SubType extends ChatMessage.SubType = ChatMessage.SubType> extends ChatMessage<SubType> {
  is<Type extends ChatMessage.SubType>(type: Type): this is ChatMessage.OfType<Type> {
    return (this.type as string) === type;
  }

  override prepareDerivedData(): void {
    super.prepareDerivedData();
    forgetReading(this);
  }

  /** A card is drawn for each viewer from its data. Core keeps the frame, and hides private rolls. */
  override async renderHTML(options?: ChatMessage.RenderHTMLOptions): Promise<HTMLElement> {
    const element = await super.renderHTML(options);
    const content = element.querySelector<HTMLElement>(".message-content");
    if (content && this.type === "card" && (this.isContentVisible || game.user.isGM)) await drawCard(this, content);
    return element;
  }
}
