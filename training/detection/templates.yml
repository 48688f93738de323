# A bot as a template script would write it, for KUAKE-QIC's intents. Model-written.
# Each frame is filled with 30 entities of DiseaseKG, of the type that its blank names.
病情诊断: ["{symptom}是什么病", "我有{symptom}的情况是怎么回事", "出现{symptom}可能是什么疾病", "请问{symptom}是得了什么病", "{symptom}是怎么了"]
病因分析: ["{disease}的病因是什么", "为什么会得{disease}", "{disease}是由什么引起的", "请问{disease}的原因有哪些", "什么会导致{disease}"]
治疗方案: ["{disease}怎么治疗", "得了{disease}怎么办", "{disease}的治疗方法有哪些", "请问{disease}吃什么药", "如何治好{disease}"]
就医建议: ["{disease}应该挂什么科", "{disease}去哪个医院看", "{disease}需要做什么检查", "请问{disease}看哪个科室", "哪里治疗{disease}比较好"]
指标解读: ["{check}偏高是什么意思", "{check}的正常值是多少", "{check}结果怎么看", "请问{check}阳性说明什么", "{check}偏低正常吗"]
疾病表述: ["{disease}是什么", "{disease}有哪些症状", "请介绍一下{disease}", "{disease}的表现是什么", "什么叫{disease}"]
后果表述: ["{disease}有什么危害", "{disease}严重吗", "{disease}不治疗会怎样", "请问{disease}有什么后果", "{disease}能治好吗"]
注意事项: ["{disease}要注意什么", "{disease}不能吃什么", "得了{disease}有哪些禁忌", "请问{disease}怎么护理", "{disease}的注意事项"]
功效作用: ["{drug}有什么作用", "{drug}的功效是什么", "{drug}是治什么的", "请问{drug}有什么副作用", "吃{food}有什么好处"]
医疗费用: ["治疗{disease}要多少钱", "{disease}的治疗费用是多少", "做{check}多少钱", "请问{disease}手术贵吗", "{drug}的价格"]
