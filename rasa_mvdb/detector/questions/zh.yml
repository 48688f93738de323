# Kinds of healthcare question, and words for their blanks. Model-written and model-labelled.
blanks:
  disease: >-
    高血压, 糖尿病, 胃溃疡, 湿疹, 哮喘, 痛风, 甲亢, 乙肝, 肺炎, 鼻炎,
    痔疮, 颈椎病, 腰椎间盘突出, 冠心病, 肾结石, 胆囊炎, 子宫肌瘤, 盆腔炎,
    前列腺炎, 白内障, 青光眼, 牛皮癣, 荨麻疹, 癫痫, 抑郁症, 脑梗, 肺结核,
    类风湿, 贫血, 脂肪肝, 中耳炎, 手足口病, 带状疱疹, 胃癌, 肺癌, 骨质疏松,
    阑尾炎, 灰指甲, 慢性咽炎, 多囊卵巢, 心肌炎, 帕金森, 尿路感染, 白癜风,
    肠炎, 感冒, 甲状腺结节, 静脉曲张, 腱鞘炎, 疝气
  symptom: >-
    头晕, 咳嗽, 拉肚子, 便秘, 失眠, 胃胀, 腰疼, 心慌, 耳鸣, 流鼻血,
    手脚发麻, 低烧, 恶心想吐, 掉头发, 口臭, 盗汗, 尿频, 皮肤痒, 嗓子疼,
    眼睛干涩, 膝盖疼, 没胃口, 浑身没劲, 牙龈出血, 月经推迟, 反酸, 腿抽筋,
    长痘, 打嗝, 胸闷, 小腹坠胀, 脚肿, 头疼, 大便带血, 鼻塞
  drug: >-
    阿莫西林, 布洛芬, 二甲双胍, 奥美拉唑, 阿司匹林, 头孢克肟, 氯雷他定,
    六味地黄丸, 板蓝根, 蒙脱石散, 硝苯地平, 红霉素软膏, 维生素d, 叶酸,
    云南白药, 逍遥丸, 阿奇霉素, 优甲乐, 黄体酮, 甲硝唑, 藿香正气水, 钙片,
    益生菌, 胰岛素, 感冒灵, 三七粉, 地塞米松, 丹参片
  test: >-
    血常规, 胃镜, 肠镜, b超, ct, 核磁共振, 心电图, 肝功能, 尿常规, 胸片,
    糖耐量, 甲功五项, 骨密度, 心脏彩超, 过敏原检测, 唐筛, 激素六项, 呼气试验,
    脑电图, 活检
  marker: >-
    白细胞, 转氨酶, 尿酸, 血小板, 空腹血糖, 甘油三酯, 肌酐, 胆红素, 血红蛋白,
    孕酮, 促甲状腺激素, c反应蛋白, 尿蛋白, 淋巴细胞, 癌胚抗原, hcg
  procedure: >-
    拔牙, 种植牙, 剖腹产, 阑尾手术, 近视手术, 心脏支架, 化疗, 透析, 针灸,
    人流, 割双眼皮, 痔疮手术, 根管治疗, 膝关节置换, 激光祛斑, 微创手术, 拔罐,
    放疗, 包皮手术, 雾化
  food: >-
    鸡蛋, 牛奶, 海鲜, 西瓜, 羊肉, 豆浆, 咖啡, 蜂蜜, 枸杞, 红枣, 香蕉,
    辣椒, 绿茶, 山药, 榴莲, 苦瓜, 黑豆, 啤酒, 生姜, 燕麦
  part: >-
    脖子, 后背, 胸口, 肚子, 小腿, 手指, 脚踝, 眼皮, 耳朵后面, 腋下, 舌头,
    肩膀, 头皮, 大腿, 脸上
  person: >-
    宝宝, 小孩, 孕妇, 老人, 我妈, 我爸, 我老公, 我女儿, 哺乳期, 男性,
    女性, 青少年
  vaccine: >-
    流感疫苗, 乙肝疫苗, 狂犬疫苗, hpv疫苗, 水痘疫苗, 破伤风针, 肺炎疫苗,
    百白破
  department: >-
    内科, 骨科, 皮肤科, 妇科, 儿科, 眼科, 口腔科, 耳鼻喉科, 心内科, 消化科,
    中医科, 泌尿外科
  number: >-
    3.2, 5.8, 7.1, 12, 26, 48, 96, 135, 420, 0.6
kinds:
  diagnosis: |
    最近老是{symptom}，是怎么了
    {symptom}还有点{symptom}是什么病
    {person}{symptom}是不是得了{disease}
    {part}长了个小疙瘩是什么
    {symptom}好几天了是怎么回事
    我这种情况算{disease}吗
    {part}一按就疼，什么情况
    早上起来{symptom}正常吗
    {symptom}会不会是{disease}啊
    帮我看看{part}发红是啥毛病
    怎么判断自己有没有{disease}
    一到晚上就{symptom}咋回事
  cause: |
    {disease}是什么原因引起的
    为什么会得{disease}
    {disease}的病因
    {disease}是怎么形成的
    熬夜会导致{disease}吗
    {disease}跟什么有关系
    {person}{disease}的诱因有哪些
    好好的怎么就得上{disease}了
    {disease}的发病机制
    哪些因素会造成{symptom}
  symptoms: |
    {disease}有什么症状
    {disease}的早期表现
    得了{disease}是什么感觉
    {disease}会{symptom}吗
    {disease}发作前有哪些征兆
    {person}{disease}的特征
    {disease}晚期是什么样子
    {disease}一般哪里疼
    {disease}初期症状图片
  definition: |
    什么是{disease}
    {disease}是一种什么病
    介绍一下{disease}
    {disease}是啥意思
    {disease}分几种类型
    {disease}属于慢性病吗
    {disease}
    {disease}的定义和分期
  treatment: |
    {disease}怎么治疗
    {symptom}怎么办
    治{disease}最好的方法
    {person}{symptom}该怎么处理
    {disease}需要做手术吗
    如何缓解{symptom}
    有没有治{disease}的偏方
    {disease}中医怎么调理
    怎样才能快点消除{symptom}
    {disease}保守治疗行不行
    得了{disease}好多年了，有什么好办法
  which_drug: |
    {disease}吃什么药
    {symptom}用什么药好得快
    治{disease}的特效药有哪些
    {part}痒擦什么药膏
    推荐一个管{symptom}的药
    {person}{symptom}喝点什么药
    {disease}首选用药
  curable: |
    {disease}能治好吗
    {disease}可以根治吗
    {disease}会自愈吗
    {disease}的治愈率有多高
    {disease}还有救吗
    {disease}治好后会复发吗
    {disease}能活多久
    {procedure}的成功率
  recovery_time: |
    {disease}多久能好
    {procedure}后几天能恢复
    {disease}一个疗程多长时间
    {procedure}要住院几天
    {symptom}一般持续多少天
    {procedure}完多久可以上班
    {procedure}后多久拆线
  harm: |
    {disease}有什么危害
    {disease}严重吗
    {disease}不治会怎么样
    {disease}会癌变吗
    长期{symptom}有什么后果
    {disease}会影响怀孕吗
    {disease}的并发症有哪些
    {procedure}有没有后遗症
    {disease}会不会死人
    {test}对身体有伤害吗
  contagion: |
    {disease}会传染吗
    {disease}的传播途径
    和{disease}病人一起吃饭会被传上吗
    {disease}需要隔离几天
    {disease}潜伏期多长
    {disease}传染性强不强
  heredity: |
    {disease}会遗传吗
    我妈有{disease}我会不会也得
    {disease}遗传给下一代的几率
    {disease}是不是家族遗传病
    {disease}传男还是传女
  who_gets_it: |
    什么人容易得{disease}
    {disease}的高发年龄
    {disease}发病率高吗
    {disease}常见不常见
    年轻人也会得{disease}吗
    {disease}哪个季节多发
  prevention: |
    怎么预防{disease}
    如何避免{disease}复发
    {disease}的预防措施
    怎样才能不得{disease}
    冬天{person}怎么防{disease}
    怎么提高免疫力少生病
  diet: |
    {disease}能吃{food}吗
    {disease}不能吃什么
    {procedure}后吃什么好
    {disease}饮食禁忌
    {person}可以吃{food}吗
    {disease}要忌口吗
    {symptom}适合吃哪些水果
    {disease}患者的食谱
    {food}和{food}能一起吃吗
  care: |
    {disease}要注意什么
    {procedure}后的注意事项
    {disease}平时怎么护理
    {procedure}后可以洗澡吗
    {disease}日常如何保养
    {disease}能不能同房
    有{disease}可以坐飞机吗
    {person}{disease}在家怎么照顾
  exercise: |
    {disease}可以跑步吗
    {disease}适合做什么运动
    {procedure}后怎么做康复锻炼
    有{disease}能游泳不
    {person}每天锻炼多久合适
    {disease}练瑜伽行吗
  effect: |
    {drug}的作用
    {drug}是治什么的
    {food}有什么功效
    {drug}对{disease}有效果吗
    吃{food}有什么好处
    {drug}主治什么
    {procedure}有用吗
    {food}能降血压吗
    {drug}的功效与作用
  side_effect: |
    {drug}有什么副作用
    吃了{drug}以后{symptom}正常吗
    {drug}伤肝吗
    长期吃{drug}会有依赖吗
    {drug}的不良反应
    {drug}吃了会发胖吗
  dosage: |
    {drug}一次吃几片
    {drug}的用法用量
    {drug}饭前吃还是饭后吃
    {drug}一天几次
    {person}吃{drug}剂量是多少
    {drug}怎么服用
    {drug}最多能连着用几天
  interaction: |
    {drug}和{drug}能一起吃吗
    吃{drug}可以喝酒吗
    {drug}不能和什么药同服
    {drug}跟{drug}要间隔多久
    在吃{drug}，加个{drug}冲突吗
  drug_suitability: |
    {person}能吃{drug}吗
    哪些人不能用{drug}
    有{disease}还能用{drug}吗
    青霉素过敏可以吃{drug}吗
    {drug}的禁忌人群
  missed_dose: |
    {drug}忘吃了要补吗
    {drug}可以停了吗
    不小心多吃了一次{drug}
    {drug}能不能自己减量
    想把{drug}换成别的药
    刚吃完{drug}就吐了还要再吃吗
  drug_storage: |
    {drug}怎么保存
    {drug}过期了还能用吗
    {drug}需要放冰箱吗
    {drug}开封后能放多久
    {drug}的保质期
  drug_makeup: |
    {drug}的成分是什么
    {drug}含激素吗
    {drug}是处方药吗
    {drug}是哪个厂家生产的
    {drug}哪个牌子好
    怎么辨别{drug}的真假
  buying: |
    哪里能买到{drug}
    你们药房有{drug}吗
    {drug}可以邮寄到家吗
    {drug}网上有卖的吗
    附近有没有24小时药店
    {drug}什么时候到货
  prescription: |
    帮我开点{drug}
    我想续一下{drug}的处方
    能在线开药吗
    处方过期了怎么重新开
    给我开一个月的{drug}
  comparison: |
    {disease}和{disease}有什么区别
    {drug}和{drug}哪个好
    {test}跟{test}是一回事吗
    怎么区分{disease}与{disease}
    进口的和国产的差别大吗
  which_test: |
    {disease}要做什么检查
    {symptom}需要查哪些项目
    {test}能查出{disease}吗
    {disease}靠什么确诊
    {symptom}有必要做{test}吗
    {disease}多久复查一次
  test_preparation: |
    做{test}需要空腹吗
    {test}前要做什么准备
    {test}之前能喝水吗
    来月经可以做{test}吗
    做{test}要不要憋尿
    {procedure}前需要停药吗
  procedure: |
    {test}是怎么做的
    {procedure}疼不疼
    {procedure}的过程
    做{test}要多长时间
    {procedure}是全麻还是局麻
    {test}难受吗
  lab_value: |
    {marker}偏高说明什么
    {marker}{number}正常吗
    {marker}的正常范围是多少
    {test}结果阳性是什么意思
    帮我看下{test}报告，{marker}{number}
    {marker}低是怎么回事
    化验单上{marker}两个加号
    {test}显示低回声代表什么
    {test}单子怎么看
  report_pickup: |
    {test}结果多久出来
    报告在哪里取
    手机上能查{test}结果吗
    我的化验单出来了没有
    检查报告丢了能补打吗
    片子可以让别人代取吗
  price: |
    {procedure}多少钱
    做{test}的费用
    治{disease}大概要花多少
    {drug}的价格
    {procedure}贵不贵
    {vaccine}怎么收费
    挂号费几块
    住一天院得多少钱
  insurance: |
    {procedure}医保能报销吗
    可以刷医保卡吗
    异地医保怎么备案
    {disease}的报销比例是多少
    {drug}在医保目录里吗
    商业保险理赔要什么材料
    怎么办门诊慢特病
  payment: |
    在哪里缴费
    能用微信支付吗
    发票怎么开
    多扣的钱怎么退
    住院押金怎么交
    费用清单在哪打印
    就诊卡里的余额怎么查
  department: |
    {symptom}挂什么科
    {disease}应该看哪个科室
    {part}疼去医院看什么科
    {disease}属于{department}吗
    做{test}挂哪个号
  which_hospital: |
    治{disease}哪家医院好
    哪里可以做{procedure}
    北京看{disease}最好的医院
    {department}医院排名
    {disease}去哪治比较正规
    社区医院能做{test}吗
  which_doctor: |
    {department}哪个医生比较好
    推荐一位看{disease}的专家
    王主任哪天出诊
    {department}有女医生吗
    李大夫擅长什么
    今天{department}谁坐诊
  need_a_visit: |
    {symptom}需要去医院吗
    {person}{symptom}到什么程度要就医
    {disease}用不用住院
    这种情况要不要马上看医生
    {symptom}可以先在家观察吗
  booking: |
    我要挂号
    帮我约一下明天的{department}
    怎么预约{test}
    {department}下周还有号吗
    想给{person}挂个专家号
    能现场加号吗
  rebooking: |
    我想取消预约
    挂的号能改时间吗
    明天去不了了，帮我退号
    预约迟到了还能看吗
    挂错科了怎么换
    查一下我约的是几点
  hours: |
    你们几点上班
    周末{department}开门吗
    节假日有门诊吗
    中午休息不
    晚上能做{test}吗
    抽血到几点结束
  directions: |
    医院地址在哪
    坐地铁怎么过去
    {department}在几楼
    做{test}的地方怎么走
    哪路公交能到你们那
    药房在什么位置
  parking: |
    医院有停车场吗
    停车怎么收费
    开车去停哪里
    有充电桩吗
    电动车放哪儿
  amenities: |
    医院有食堂吗
    可以借轮椅吗
    无线网密码是什么
    哪里有热水
    有没有母婴室
    行李能寄存吗
  contact: |
    你们的电话是多少
    {department}的联系方式
    怎么联系我的主治医生
    有公众号吗
    能给个护士站号码吗
  queue: |
    现在排队的人多吗
    前面还有几个号
    {test}要等多久才轮到
    什么时候去人比较少
    过号了怎么办
  admission: |
    住院手续怎么办
    住院要带什么东西
    现在有床位吗
    出院流程是什么
    有单人病房吗
    怎么办理转院
  visiting: |
    几点可以探视
    家属能陪床吗
    怎么请护工
    小孩可以进病房看望吗
    陪护证在哪办
  documents: |
    病历怎么复印
    能开病假条吗
    诊断证明在哪盖章
    出生证明怎么办理
    看病需要带身份证吗
    伤残鉴定怎么申请
  account: |
    登录不上去了
    怎么改绑定的手机号
    如何添加就诊人
    就诊卡丢了怎么补
    收不到验证码
    我要注销账号
  complaint: |
    我要投诉
    医生态度太差了
    你们这是乱收费
    对治疗结果不满意找谁反映
    想给护士写封表扬信
    有意见往哪提
  checkup: |
    有哪些体检套餐
    入职体检查什么
    {person}体检选什么项目
    健康证怎么办
    单位团检怎么安排
    多久体检一次合适
  vaccination: |
    {vaccine}要打几针
    {person}能打{vaccine}吗
    {vaccine}有必要打吗
    {vaccine}什么时候接种
    感冒了可以打{vaccine}吗
    {vaccine}推迟了有影响吗
    {vaccine}能管几年
  conception: |
    排卵期怎么算
    备孕要提前准备什么
    同房后几天能测出怀孕
    怎样避孕最安全
    预产期怎么推算
    怀孕几周开始建档
    怎么才能容易怀上
  infant_care: |
    宝宝几个月加辅食
    新生儿一天喝多少奶
    怎么给孩子断奶
    两岁孩子身高标准
    婴儿多大会翻身
    母乳不够怎么追奶
  weight: |
    怎么减肥最快
    如何瘦肚子
    太瘦了怎么增重
    {food}的热量高吗
    还能再长高吗
    一米六的标准体重
  beauty: |
    怎么美白
    毛孔粗大用什么护肤品
    玻尿酸能维持多久
    怎么去黑眼圈
    敏感肌怎么选防晒
  mood: |
    最近压力好大
    我总是很焦虑，想找人聊聊
    心情不好怎么调节
    孩子厌学不跟我们说话
    查出{disease}以后我特别害怕
  habits: |
    怎么戒烟
    喝多了怎么解酒
    每天睡几个小时最好
    一天喝多少水合适
    春天怎么养生
    泡脚多久合适
  first_aid: |
    被狗咬了怎么处理
    烫伤了第一步做什么
    鱼刺卡喉咙了
    心肺复苏怎么做
    {part}划破了怎么止血
    中暑的急救方法
  devices: |
    血压计怎么用
    血糖仪哪种准
    家用制氧机怎么选
    助听器怎么配
    体温计要夹几分钟
  anatomy: |
    肝脏在哪个位置
    人有多少块骨头
    甲状腺是干什么的
    足三里穴在哪
    血型有哪几种
  donation: |
    献血有什么条件
    怎么登记器官捐献
    临床试验怎么报名
    想来医院做志愿者
    你们招护士吗
  remote_care: |
    可以视频问诊吗
    护士能上门换药吗
    怎么签约家庭医生
    线上复诊怎么操作
    能不能上门抽血
  pets: |
    我家猫{symptom}怎么办
    狗能吃{drug}吗
    宠物多久驱一次虫
    小狗不吃东西了
