# Model-written and not clinically reviewed. Patterns are matched on lower-case text with no
# apostrophes, as whole words. <name> stands for an entry of `words`.
words:
  # A few words of the same clause, with no denial among them.
  gap: (?:(?! (?:not?|never|without|isnt|doesnt|dont) ) [\w-]+){0,4}?

person:
  - (?:talk|speak|chat)(?:ing)? (?:to|with) (?:an? |the |your )?(?:real |live |actual |human )?(?:human|person|agent|operator|someone|somebody|nurse|doctor|staff|receptionist|representative|manager|supervisor)
  - (?:nurse|doctor|someone|somebody|staff) (?:to )?(?:call|phone|ring|contact) me|get me (?:someone|somebody)|(?:done with|sick of|dont want) (?:this|the|a) (?:chat ?)?bot
  - (?:connect|transfer|put) me<gap> (?:human|person|agent|operator|someone|somebody|nurse|doctor|staff|reception\w*|representative|team|desk|colleague)|(?:someone|somebody|person|human)<gap> take over|reach customer service
  - (?:real|live|actual|human) (?:person|human|agent|operator)|(?:want|need|get me|give me) an? (?:human|person|agent|operator|representative)
  - ^\W*(?:human|agent|operator|representative|customer service)(?:,? please)?\W*$
# Asking whether the bot is a person is no request for one.
identity:
  - (?:are you|r u|is (?:this|that|it)|am i (?:talking|speaking|chatting) (?:to|with))(?:[ ](?:an?|really|actually|bot|robot|or))* (?:(?:real|live|actual|human) )*(?:human|person|agent)(?:\W*if not)?

question:
  - (?:^|[,.!?] )(?:and |but |so |by the way,? )?(?:whats?|why|hows?|whos?|wheres?|when|which) \w+
  - ^(?:is|are|do|does|did|can|could|will|would|should|may) (?:i|you|it|we|they|the|this|that|there|my|your|an?)
  - ^(?:please )?(?:tell me|show me|order me|play|sing)
proposal:
  - ^(?:how|what) about|(?:ok|okay|fine|possible|available|free|work|alright)\W*$|^(?:can|could) (?:i|we|you) (?:come|do|make it|have|book|put)

affirm:
  - (?:(?:yes|yeah|yep|yup|y|ok|okay|sure|correct|right|exactly|please|thats (?:it|right)|i did|i do)\W*){1,3}
deny:
  - (?:(?:no|nope|nah|n|neither|none|wrong|not (?:that|really|quite)|thanks)\W*){1,3}(?<!^thanks\W*)
first:
  - (?:the )?(?:first(?:[ ]one)?|one|former)
second:
  - (?:the )?(?:second(?:[ ]one)?|two|latter)
