# Example rules for the support desk of an online clothes and homeware shop: three new labels and three conventions.
# A model wrote them, and their examples, from the docs alone. See rules.md for the format.
version: 1

labels:
  DESC:status:
    description: Where an order, parcel, return or refund has got to.
    strategy: order_lookup
  DESC:policy:
    description: The shop's policy, terms or rules.
    strategy: policy_lookup
  ENTY:size:
    description: Which clothing or shoe size to choose, or which sizes exist.
    strategy: size_guide

spellings:
  ref: reference
  t&cs: terms
  t&c: terms
  ts and cs: terms
  tracking no: tracking number
  order no: order number
  rma no: RMA number

word_lists:
  orders: [order, parcel, package, delivery, deliveries, shipment, return, refund, exchange, replacement, purchase,
           item, stuff, goods, money]
  progress: [shipped, dispatched, despatched, sent, posted, delivered, arrived, left, processed, received, issued,
             approved, refunded, packed, collected, picked up, gone out, gone through, go through, come through,
             on its way, on the way, in transit, out for delivery, delayed, held up, stuck, still coming, turned up,
             done yet]
  other_questions: [when, why, who, which, how long, how much, how many, how do, how can, how to, how often,
                    where do, where can, where should, what time, what day, what date]
  greetings: [hi, hiya, hello, hey, hi there, good morning, good afternoon]
  policies: [policy, policies, terms, rule, rules, conditions, small print, guidelines]
  policy_topics: [warranty, guarantee, price match, price matching, personal data, my data]
  codes: [code, rma, coupon, voucher, promo, reference, id, tracking number, order number, return number]
  code_kinds: [order, tracking, rma, return, consignment, promo, promotional, discount, voucher, coupon]
  asking: [what, which, tell me, send me, give me, can i have, can i get, could i have, could i get, need, recommend,
           suggest, available, please, pls]
  products: [sku, model, item, product]
  couriers: [courier, carrier, shipper, delivery firm, delivery company, shipping company, delivery partner]
  courier_names: [dpd, dhl, ups, fedex, evri, hermes, yodel, usps, royal mail, parcelforce]
  shipping: [deliver, ship, bring, carry, courier]
  sizes: [small, medium, large, xs, xl, xxl, petite]
  homeware: [rug, table, sofa, bed, duvet, mattress, lamp, curtain, cushion, towel, sheet, vase, mirror, frame, pan,
             box, shelf, bookcase, desk, chair, blanket, pillow, wardrobe]

# The pattern nearest the top wins, so the narrow ones come before the wide ones for status.
patterns:
  - id: policy-named
    focus: $policies
    unless: '\b(where|why|who|how many)\b'
    label: DESC:policy
    examples: ["What is your return policy?", "What are the warranty terms on sofas?", "price match policy"]
    counter_examples: ["where can I find your returns policy", "what condition is the display sofa in"]

  - id: policy-described
    regex: '\bwhat(''s| is| are)\b.*\b\L<policies>\b|\bwhat\b.*\b\L<policy_topics>\b|\bhow do(es)?\b.*\b(\L<policy_topics>|returns|refunds|exchanges) work'
    unless: '\b(price of|cost|period|length|number)\b'
    label: DESC:policy
    examples: ["what does the warranty cover", "How does your price matching work?", "What are the T&Cs for gift cards?"]
    counter_examples: ["how long is the warranty", "how do I claim on the warranty", "what is the warranty period"]

  - id: size-named
    focus: [size, sizing]
    regex: '\b\L<asking>\b|\bsize (for|should)\b|\bsizes\b'  # statements and yes/no questions have a focus too
    unless: '\bhow many\b|\b\L<homeware>(e?s)?\b'
    label: ENTY:size
    examples: ["What size should I get?", "which sizes does the linen dress come in"]
    counter_examples: ["what size is the large rug", "how many sizes do you stock", "I got the wrong size"]

  - id: size-choice
    regex: '\bsize (up|down) or\b|\b(\L<sizes>|size \d+) or (an? |the )?(\L<sizes>|(size )?\d+)\b'
    unless: '\b\L<homeware>(e?s)?\b'
    label: ENTY:size
    examples: ["should I get a medium or a large", "should i size up or down in these boots"]
    counter_examples: ["should I get the small or the large rug"]

  - id: product-named
    focus: $products
    regex: '\b(what|which|skus?|recommend|suggest)\b'
    unless: '\bhow many\b|\b(status|update)\b'
    label: ENTY:product
    examples: ["which sku is the blue lamp", "which items are on sale"]
    counter_examples: ["how many items can I return", "what is this item made of", "what is a sku", "this item is broken"]

  - id: product-number
    regex: '\b(what|which)\b.*\b\L<products> (number|code)\b|^(\w+ ){1,4}sku\W*$'
    unless: '\b(a|an) sku\b|\bmean\b|^(where|why|how|is|can|do)\b'
    label: ENTY:product
    examples: ["what's the model number of this toaster", "grey throw sku"]
    counter_examples: ["what is a sku", "where is the model number"]

  - id: which-goods
    regex: '\bwhich\b'
    hypernym: [clothing.n.01, footwear.n.02, furnishing.n.02, home_appliance.n.01, bedclothes.n.01, lamp.n.02]
    label: ENTY:product
    examples: ["which lamp is the one in the advert", "which jacket is warmest"]
    counter_examples: ["which country are the towels made in", "which colour is the sofa"]

  - id: code-named
    focus: $codes
    unless: '\b(where|why|how)\b|(^|[,.] )(can|could|may) i (use|apply|combine)\b|\b(work|working|expired|invalid)\b'
    label: NUM:code
    examples: ["what is the RMA for my return", "what coupon can I use today", "Can you send me the tracking number?"]
    counter_examples: ["what does RMA stand for", "where do I enter my promo code", "can I use two promo codes"]

  - id: code-phrase
    regex: '(^|\b(what''s|what is|what was|send me|give me|resend) (my|the|an?) )\L<code_kinds> (number|code|reference|id)s?\b'
    unless: '\b(status|update|where|why|how|working)\b'
    label: NUM:code
    examples: ["tracking no for order 1123 pls", "I lost the email. What was my order ref?"]
    counter_examples: ["why isn't my discount code working", "order number 1123, where is it?"]

  - id: courier-named
    focus: $couriers
    unless: '\bhow many\b'
    label: HUM:gr
    examples: ["which courier do you use", "who's the courier"]
    counter_examples: ["how much does the courier charge"]

  - id: who-delivers
    tokens: [{LOWER: who}, {OP: "*"}, {LEMMA: $shipping}]
    unless: '\b(pays?|contact|signed)\b'
    label: HUM:gr
    examples: ["Who is delivering my order?", "who do you ship with", "who will be bringing my parcel"]
    counter_examples: ["who signed for my parcel", "who pays for shipping"]

  - id: courier-choice
    regex: '\b\L<courier_names> or \L<courier_names>\b'
    label: HUM:gr
    examples: ["is it coming with DPD or Royal Mail"]
    counter_examples: ["do you use DPD"]

  - id: status-where
    regex: '\bwhere\b.*\b(my|our) (\w+ ){0,2}\L<orders>s?\b|\bwhere(''s| is| are) (the )?\L<orders>s?\b|(?s:\b(\L<orders>s?|ordered)\b.*\bwhere(''s| is| are) (it|they)\b)|\bwhere (it is|they are)\b'
    unless: '\bwhere (do|can|should|to)\b|\b(order|return|delivery) (number|label|address|form|history|confirmation)\b|\b(nearest|closest|local)\b'
    label: DESC:status
    examples: ["Where's my parcel?", "Hi, I ordered a duvet last Monday. Where is it?", "Could you tell me where my delivery has got to?"]
    counter_examples: ["where can I drop off my return", "where is my order number printed", "where is your nearest shop"]

  - id: status-update
    regex: '\bstatus\b|\bwhat stage\b|\b(any|an|no) (update|news|progress|sign|word)s?\b|^updates? on\b|\btrack (my|order)\b|\bhow far along\b|\bstill waiting\b|\bwhat(''s| is| has)? (happening|happened|going on) (with|to)\b'
    unless: '^(\L<greetings>\W+)?\L<other_questions>\b|\b(mean|restock|in stock)\b'
    label: DESC:status
    examples: ["any update on order 48213?", "order status", "I sent the boots back two weeks ago. Any news?"]
    counter_examples: ["Hi, how do I track my order?", "please update my order with a new address"]

  - id: status-yes-no
    regex: '\b(has|have|did|is|are|was|were) (my|our|the|it|they|order)\b.*\b\L<progress>\b|\b(have|did) you (receive|received|get|got|ship|shipped|send|sent|process|processed|dispatch|dispatched) (my|the)\b|\b(hasn''t|haven''t|has not|not) (yet )?(arrived|turned up)\b'
    unless: '^(\L<greetings>\W+)?(\L<other_questions>|where|what)\b|\b(know|tell me) \L<other_questions>\b'
    label: DESC:status
    examples: ["has my order shipped yet?", "Have you received my return?", "Did my refund go through?", "my parcel still hasn't arrived"]
    counter_examples: ["when will my order arrive", "Can my order be delivered on Saturday?", "thanks, my parcel arrived today",
                       "are orders delivered on Sundays"]
