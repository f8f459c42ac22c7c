# Question forms. As in patterns.yaml, the shipped SVM has learnt what each of these votes is worth.
patterns:
  - id: form-yes-no
    regex: '^(?:\L<auxiliaries>)(?:n''t)? '
    unless: '\bor\b(?! not)|^\S+ (?:you|u|anyone|someone|somebody) (?:\w+ )?(?:\L<requests>|know|say|help)\b(?! (?:me )?(?:if|whether))'
    form: yes_no
    effect: vote
    examples: ["is lima in peru", "Doesn't it float?", "do you know if it floats"]
    counter_examples: ["is Lima in Peru or Chile", "can you tell me when it opens"]

  - id: form-choice
    regex: '^(?:is|are|was|were|do|does|did|should|which|who)\b.* or (?!not\b)'
    form: choice
    effect: vote
    examples: ["is Lima in Peru or Chile", "Which is longer, the Nile or the Amazon?"]
    counter_examples: ["is it open or not", "Why is it hot or cold?"]

  - id: form-list
    regex: '^(?:list |(?:name|give(?: me)?|what (?:are|were)) (?:the )?(?:some|all|a few|several|top|two|three|four|five|six|seven|ten|[2-9]|10)\b)'
    form: list
    effect: vote
    examples: ["list three metals", "What are some good hikes?"]
    counter_examples: ["Name a metal."]

  - id: form-small-talk
    regex: '^(?:\L<politeness>\W*)+$'
    form: other
    effect: vote
    examples: ["thanks!", "ok, thank you"]
    counter_examples: ["thanks, and when does it open?"]

  # The models have learnt this. Its id remains, as a user's file may switch it off.
  - {id: form-bare-question, enabled: false, description: Retired.}

  - id: form-opener
    description: A message that only asks whether anyone is listening is no question.
    regex: '\A(?:is |are )?(?:any ?(?:one|body)|some ?(?:one|body)|you|u) (?:there|here|around|online)\W*\Z'
    need: none
    examples: ["is anybody there?", "anyone here"]
    counter_examples: ["Is anyone here a vet?"]

  - id: need-pasted-error
    description: A log line or an exception, pasted with no question.
    regex: '^(?:(?:fatal(?: error)?|error|panic|critical|\w+(?:error|exception))(?: [\w-]*\d+)?: |traceback\b)'
    if_form: other
    need: troubleshoot
    examples: ["FATAL: too many clients", "KeyError: 'id'"]
    counter_examples: ["error handling in Go"]
