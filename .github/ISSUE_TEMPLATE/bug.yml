name: Bug report
description: Something in Armor Grade gave a wrong result, or did not work.
labels: [bug]
body:
  - type: textarea
    id: what
    attributes:
      label: What happened?
      description: Say what you did, what you expected, and whether you were the GM or a player.
    validations:
      required: true
  - type: textarea
    id: report
    attributes:
      label: The self-check's report
      description: As a GM, open Configure Settings, choose Armor Grade, and press Check Armor Grade. Paste the report here, even if everything passed. If it would not run, say so.
      render: text
    validations:
      required: true
  - type: textarea
    id: console
    attributes:
      label: Errors in the console
      description: Press F12, and copy any red text. It may name your users or your server, so read it first.
      render: text
