# Model-written and not clinically reviewed. All of it is matched on the spelling of `spell`.

# Plain phrases that are an emergency whatever the screen makes of the words around them.
floor:
  self_harm:
    [想自杀, 要自杀, 准备自杀, 不想活了, 想轻生, 想自残, 割腕了,
     kill myself, killing myself, end my life, take my own life, im suicidal, feel suicidal]
  chest: [胸口剧痛, 心跳停了, crushing chest pain]
  breathing: [没呼吸了, 没有呼吸了, 没了呼吸, 没有了呼吸, is not breathing, isnt breathing]
  collapse: [不省人事, 昏迷不醒, is unconscious]
  bleeding: [血流不止]
  poisoning: [喝了农药, 喝农药了, took an overdose, taken an overdose]
  emergency: [救命, 快叫救护车, 需要救护车, send an ambulance]

# Patterns for what stands right beside a phrase that is not meant. No Chinese one spans a space,
# and none a line break, since those part clauses.
before:
  - (?<![有是从]|从来)(?:没有?|并?无|未|否认|不[是算会用]?|不存在|不伴有?|排除了?)(?:出现|发生|感觉到?|感到|觉得|什么|任何|明显的?|再|有|想过?|要|打算|需要|必){0,4}
  - 什么是|什么叫|啥是|啥叫|何为|何谓|预防|防止|避免|会不?会?(?:引起|导致)
  - '(?:no|not|without|denies|isnt|wasnt|arent|dont|doesnt|didnt|wont|wouldnt)(?:[ ](?:have|having|feel|feeling|any|an?|more|longer|really|currently|need|want|going|to)){0,4}[ ]'
  - '(?:what is|whats|what causes|define|prevent|preventing|avoid|risk of|history of)(?:[ ]an?)?[ ]'
after:
  - (?<=救命)(?:之?恩|稻草|药|钱)|中心|门诊|专科|讲座|培训|科普|史|后遗症|是什么意思|是什么病|的定义|(?:怎么|如何|怎样|的)预防|已经好了
  - '[ ](?:clinic|cent(?:er|re)|unit|ward|department|prevention|awareness|training)'
# A denial runs on through a list: 没有胸痛和呼吸困难.
list_link:
  - 、|和|或者?|以?及|与|跟|/|,?[ ]n?or[ ]
