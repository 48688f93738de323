# Model-written and not clinically reviewed. Patterns are matched on lower-case text with no
# apostrophes, as whole words. <name> stands for an entry of `words`.
words:
  # A few words of the same clause, with no denial among them.
  gap: (?:(?! (?:not?|never|without|isnt|doesnt|dont) ) [\w-]+){0,4}?
  clause: '[^.!?]{0,50}?'
  cannot: cant|cannot|can not|couldnt|unable to|not able to|can (?:barely|hardly)|struggling to|hard to|wont|will not
  self: my ?self|him ?self|her ?self|them ?selves|themself
  their: my|his|her|their|the
  poison: bleach|poison|pesticide|antifreeze|detergent|weed ?killer|(?:drain|toilet|oven) cleaner|cleaning \w+|petrol|gasoline|batter(?:y|ies)|magnets?|laundry pods?|wild mushrooms?|chemicals?
  pills: pills|tablets|meds|medications?|medicine|painkillers|insulin|paracetamol|tylenol|ibuprofen|aspirin|capsules

urgent.self_harm:
  - suicid\w+|self[- ]?harm\w*|kms|unaliv\w+|(?:should|rather) (?:just )?(?:not exist|be dead|die)|(?:my|survived an?|another) attempt|(?:is|be) my last (?:message|day|night)|join my (?:late|dead) \w+
  - (?:kill|hurt|harm|cut|hang|shoot|drown|burn)(?:ing|ting|ed)? (?:<self>)
  - (?:end|ending|take|taking) (?:<their>) (?:own )?life|end(?:ing)? (?:it all|everything|things|it tonight)
  - (?:wants?|wanna|wish|ready|deserve|planning)(?:[ ]to)? (?:just )?(?:die|be dead|disappear forever)|wish i (?:was|were) dead|wish id never been born
  - (?:dont|do not|doesnt|no longer) (?:want to|wanna|wants to) (?:live|be alive|be here|exist|wake up|go on)|never wake up
  - better off (?:dead|without me)|(?:no|any|the) (?:reason|point) (?:to|in|of) (?:live|living|going on|being alive)|nothing to live for|(?:isnt|not) worth living|cant go on|tired of (?:living|being alive)
  - (?:slit|cut)(?:ting)? (?:<their>) wrists?|jump(?:ing)? (?:off|from|in front of)|how many <clause> to (?:die|kill)
  # Farewells and settled plans, which often name no act.
  - (?:goodbye|farewell) (?:letters?|notes?|forever)|(?:said|saying) my goodbyes|(?:wont|will not|not going to) be (?:around|here|alive) (?:much longer|anymore|by|tomorrow|next|for long)|(?:gave|given|giving) away (?:all )?my
  - (?:<cannot>|dont|not sure)<gap> (?:keep myself|stay) safe|(?:not|dont feel) safe (?:with|from|by) myself|do(?:ing)? something (?:stupid|drastic|to myself)|(?:im|am) (?:just |such )?a burden|(?:nobody|no one) (?:would|will) (?:miss|notice|care)
  - (?:done|finished) with (?:life|living)|giv(?:e|en|ing) up on (?:life|living)|(?:think\w*|thoughts) (?:about|of) (?:dying|death|not (?:being|existing))|(?:started|been|keep|urges? to|relapsed?\w*) (?:on )?cut(?:ting)?|sleep (?:forever|and (?:not|never) wake)|not wake up
  - (?:saving|stockpiling|hoarding)<gap> (?:<pills>)|(?:standing|sitting|im) on (?:a|the) (?:bridge|ledge|roof|edge)

urgent.chest:
  - chest (?:pains?|pressure|tightness)|(?:pains?|pressure|tightness|weight|squeezing|crushing|sitting)<gap> (?:in|on|across) (?:<their>) chest
  - chest<gap> (?:hurts?|hurting|tight|crushed|crushing|squeezed|killing me|heavy)
  - (?:clutch|grabb|hold|gripp)ing (?:<their>) chest|nitro\w*<clause> (?:not|isnt|didnt|no) (?:help|work|relief)\w*|(?:heart ?rate|pulse)<gap> (?:1[5-9]|2\d)\d
  - pain<gap> (?:breastbone|sternum)|(?:ripping|tearing) pain|heart<gap> (?:1[5-9]|2\d)\d
  - elephant<gap> (?:sitting|on)
  - heart attack|cardiac arrest|heart<gap> stopped|no (?:pulse|heartbeat)|(?:<cannot>) (?:find|feel) (?:a|<their>) pulse

urgent.breathing:
  - (?:<cannot>) (?:breathe?|catch (?:<their>) breath|get (?:any |enough )?air)|(?:not|isnt|stopped|barely|hardly) breathing
  - (?:trouble|difficulty|problems?|hard time) breathing|short(?:ness)? of breath|gasping|fighting for (?:air|breath)|choking|suffocating|drown(?:ed|ing)|asthma attack
  - (?:lips|face|skin)<gap> (?:blue|purple|grey|gray)|(?:turning|going|turned|gone|went) (?:blue|purple|gr[ae]y)|too breathless|ribs<gap> (?:sucking|pulling)|blue lips
  - (?:inhaler|epi ?pen)<clause> (?:(?:not|isnt|didnt|doesnt) (?:help|work)\w*|still|empty)|pulled<gap> (?:out of|from) the (?:pool|water|bath\w*|lake|river|pond)|(?:oxygen|o2|sats?)<gap> [4-8]\d|stuck in (?:<their>) (?:throat|airway|windpipe)|grunting with

urgent.collapse:
  - unconscious|unresponsive|collapsed|passed out|fainted|black(?:ed|ing) out|passing out|lost consciousness|losing consciousness|in shock|(?:gone|went|is|all) (?:limp|floppy)
  - (?:dropped|fell|lying|slumped|found \w+) (?:to|on|over) the (?:floor|ground)|(?:hes|shes|is|and) not moving|isnt moving|eyes<gap> roll\w* back|jerking all over|heat ?stroke|(?:sugar|glucose) (?:is |of |at )?[1-4]\d
  - (?:<cannot>|not|isnt|doesnt) (?:wake|waking|rouse)|(?:not|isnt) responding(?! to (?:the )?(?:treat|medic|anti|ther))
  - seizures?|seizing|convuls\w+|having a fit|foaming at the mouth

urgent.stroke:
  - (?:having|had|think its|might be|be) a stroke|(?:face|mouth|smile)<gap> (?:droop\w*|sagg\w+|lopsided|crooked|dropped)|(?:speech|words)<gap> (?:garbled|jumbled)|droop\w+ (?:face|mouth)|slurr\w+
  - (?:<cannot>) (?:move|feel|lift) (?:<their>|one) (?:left |right )?(?:arms?|legs?|side|face)
  - (?:numb|weak|paraly[sz])\w*<gap> (?:one|left|right) side|(?:(?:one|left|right) side|half (?:of )?(?:<their>) (?:body|face))<clause> (?:numb|weak|paraly[sz]ed|not (?:working|moving))
  - sudden(?:ly)?<gap> (?:(?:<cannot>) (?:see|speak|talk|walk)|blind|confus\w+|vision loss)|lost (?:(?:<their>) )?(?:sight|vision|speech)

urgent.bleeding:
  - (?:bleeding|blood)<gap> (?:(?:<cannot>|not|isnt|doesnt) stop\w*|heavily|badly|a lot|profusely|everywhere|out|spurting|gushing|pouring)
  - (?:<cannot>) stop (?:the )?bleeding|(?:heavy|severe|massive) bleeding|(?:lot|lots|pool|full) of blood|(?:no|felt any) (?:kicks|movement) since|so much blood|ha?emorrhag\w+
  - soak\w*<gap> (?:towels?|pads?|bandages?|dressings?)|(?:spurting|gushing|pouring) blood|baby is coming|(?:feel|see) the head|baby<gap> (?:hasnt|not|stopped) (?:moved|moving|kick\w*)
  - (?:vomit|cough|throw|threw|puk)\w* (?:up )?blood
  - pregnant<clause> (?:bleeding|severe \w+|stopped moving)|waters? (?:just |have |has )?broken?|in labou?r

urgent.poisoning:
  - overdos\w+|oded|odd on|poison(?:ed|ing)|carbon monoxide|co (?:alarm|detector)|gas leak|got into<gap> (?:<pills>)|too much insulin|narcan|naloxone|laced with|\w*snake (?:bit|got)|snake ?bite|bitten by a (?:\w+ )?snake
  - (?:swallowed|drank|drunk|ate|eaten|ingested|got into)<gap> (?:<poison>)
  - (?:took|taken|swallowed|ate|eaten)<gap> (?:too (?:many|much)|all|whole|entire|handful|bunch|bottle|[1-9]\d)<gap> (?:<pills>)
  - (?:took|taken|swallowed) (?:a|the|an) (?:whole|entire) (?:bottle|pack|box)

urgent.allergy:
  - anaphyla\w+|severe allergic reaction|(?:throat|tongue|airway)<gap> (?:closing|swelling|swollen shut|tightening)|(?:lips|face)<gap> (?:swelling|huge|blowing up|ballooning)

urgent.injury:
  - (?:hit|run over|knocked down) by a (?:car|truck|bus|van|\w*bike)|car (?:crash|accident)|stabbed|been shot|got shot|gunshot|electrocuted|electric shock|shock from
  - (?:fell|fallen) (?:off|from|down|out of) (?:an?|the) (?:\w+ )?(?:ladder|roof|stairs|balcony|window|height|tree)|(?:fell|fallen)<clause> (?:<cannot>) (?:get up|move)
  - (?:severe|bad|serious)(?:ly)? (?:burn|scald)\w*|(?:hot oil|boiling \w+|acid|bleach|chemicals?)<gap> (?:all over|in(?:to)? (?:<their>) eyes?|on (?:<their>) \w+)|impaled|severed|on fire|bone<gap> sticking|(?:cut|chopped) off|(?:hit|banged) (?:<their>) head<clause> (?:vomit\w*|throwing up|confused|drowsy|bleeding)

urgent.emergency:
  - (?:call|need|send|get)(?:[ ]for)? (?:an |the )?ambulance|call (?:911|999|112)|(?:is|its|have|having) (?:an|a medical) emergency|(?:im|am|is|hes|shes) dying(?! to| for)
  - worst (?:headache|pain)|(?:unbearable|excruciating|agoni[sz]ing|sudden,? severe)<gap> (?:pain|headache)
  - rash<clause> (?:doesnt|wont|not) fade|(?:newborn|[1-8] (?:day|week)s?[ -]old)<clause> (?:fever|temp\w*)|(?:fever|temp\w*) (?:of |is )?(?:10[4-9]|4[0-3])

# Each of these is common alone. Two different ones in a message are an emergency.
danger_signs:
  - sweating|cold sweats?|clammy|drenched
  - pale|ashen|gr[ae]y|white as
  - confused|(?:not|isnt) making sense|disoriented|drowsy|delirious|hallucinat\w+
  - (?:<cannot>) (?:stand|walk|get up)|feel\w* faint|twitching|(?:about|going) to (?:faint|pass out)
  - wheezing|breathless|breathing (?:fast|weird\w*|funny)
  - (?:<cannot>) (?:swallow|speak|talk)|drooling
  - stiff neck|purple (?:rash|spots)|hives all over
  - high fever|wont (?:feed|stop vomiting)|keeps vomiting
  - (?:left arm|jaw)<gap> (?:pain|hurts?|numb|ach\w+)|(?:down|into) (?:<their>) (?:left arm|jaw)

denial:
  - (?:no|not|never|without|denies|deny|isnt|wasnt|arent|dont|doesnt|didnt|havent|hasnt|wont|wouldnt)(?:[ ](?:have|having|had|got|feel|feeling|felt|been|any|a|an|more|longer|really|currently|experienc\w+|signs? of|need|want|going|to))*
mention_before:
  - (?:what is|whats|what are|what causes|define|definition of|meaning of|prevent|preventing|prevention of|avoid|risk of|risk factors for|history of|signs of|symptoms of|causes of|recovering from|recovery after)(?:[ ]an?| the)?
  - died (?:of|from)(?:[ ]an?)?
  - (?:can|could|does|do|will) <clause> cause(?:[ ]an?)?
mention_after:
  - clinic|cent(?:er|re)|unit|ward|department|prevention|awareness|risk|rehab\w*|-?free|medication|hazard|training|course
  - (?:last year|(?:\w+ ){1,2}years ago|in (?:19|20)\d\d|as a (?:child|kid))
list_link:
  - ',? ?(?:or|nor)|/'

person:
  - (?:talk|speak|chat)(?:ing)? (?:to|with) (?:an? |the |your )?(?:real |live |actual |human )?(?:human|person|agent|operator|someone|somebody|nurse|doctor|staff|receptionist|representative|manager|supervisor)
  - (?:nurse|doctor|someone|somebody|staff) (?:to )?(?:call|phone|ring|contact) me|get me (?:someone|somebody)|(?:done with|sick of|dont want) (?:this|the|a) (?:chat ?)?bot
  - (?:connect|transfer|put) me<gap> (?:human|person|agent|operator|someone|somebody|nurse|doctor|staff|reception\w*|representative|team|desk|colleague)|(?:someone|somebody|person|human)<gap> take over|reach customer service
  - (?:real|live|actual|human) (?:person|human|agent|operator)|(?:want|need|get me|give me) an? (?:human|person|agent|operator|representative)
  - ^\W*(?:human|agent|operator|representative|customer service)(?:,? please)?\W*$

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
