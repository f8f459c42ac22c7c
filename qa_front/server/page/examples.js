export const EXAMPLES = [
  {shows: "A kind of answer", question: "What is Australia's national flower?"},
  {shows: "Ranges to filter by", question: "Which laptops under $1,200 were released last year?", today: "2026-03-14"},
  {shows: "A follow-up", question: "what about Quito?", history: "How many people lived in Lima in 2010?"},
  {shows: "A message with two questions", question: "Hi team,\nWho approves travel expenses? And when is the deadline for claims?\nThanks!"},
  {shows: "A search box's keywords", question: "peru population"},
  {shows: "A problem, not a question", question: "My printer keeps jamming and nothing helps."},
];
