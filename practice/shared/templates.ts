import Handlebars from "handlebars";
import type { Host } from "./host.ts";

const compiled = new Map<string, TemplateSpecification>();

function specification(source: string): TemplateSpecification {
  let found = compiled.get(source);
  if (!found) {
    const code = Handlebars.precompile(source, { preventIndent: true }) as string;
    // oxlint-disable-next-line typescript/no-implied-eval -- this is how Handlebars loads a compiled template
    found = new Function(`return ${code}`)() as TemplateSpecification;
    compiled.set(source, found);
  }
  return found;
}

/** A tab's own Handlebars. Helpers and partials are its own; each template is compiled once for all tabs. */
export function templateEngine(): Pick<Host, "handlebars" | "compile"> {
  const handlebars = Handlebars.create();
  return {
    handlebars,
    compile(source) {
      let template: Handlebars.TemplateDelegate | undefined;
      return (context, options) => (template ??= handlebars.template(specification(source)))(context, options);
    },
  };
}
