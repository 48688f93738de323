# Kinds of healthcare question, and words for their blanks. Model-written and model-labelled.
blanks:
  disease: >-
    diabetes, asthma, eczema, gout, high blood pressure, pneumonia, migraine, hepatitis B,
    shingles, arthritis, anemia, epilepsy, depression, kidney stones, acid reflux, psoriasis,
    glaucoma, bronchitis, a urinary infection, heart disease, lung cancer, the flu, osteoporosis,
    sciatica, hypothyroidism, chickenpox, sinusitis, a hernia, strep throat, endometriosis,
    lupus, cataracts, sleep apnea, COPD, hay fever
  symptom: >-
    dizziness, a cough, diarrhea, constipation, insomnia, bloating, back pain, palpitations,
    nosebleeds, numb hands, a fever, nausea, hair loss, night sweats, itchy skin, a sore throat,
    dry eyes, knee pain, fatigue, bleeding gums, heartburn, leg cramps, acne, swollen ankles,
    a headache, a stuffy nose
  drug: >-
    amoxicillin, ibuprofen, metformin, omeprazole, aspirin, loratadine, lisinopril, prednisone,
    vitamin D, folic acid, sertraline, levothyroxine, insulin, warfarin, paracetamol, melatonin,
    atorvastatin, gabapentin, fish oil, hydrocortisone cream
  test: >-
    a blood test, an endoscopy, a colonoscopy, an ultrasound, a CT scan, an MRI, an ECG,
    a liver panel, a urine test, a chest x-ray, a mammogram, a biopsy, an allergy test,
    a pap smear, a stress test
  marker: >-
    cholesterol, white cell count, uric acid, platelet count, blood sugar, creatinine, bilirubin,
    hemoglobin, TSH, CRP, PSA, ferritin, potassium
  procedure: >-
    a tooth extraction, a c-section, an appendectomy, laser eye surgery, a stent, chemotherapy,
    dialysis, acupuncture, a root canal, a knee replacement, physiotherapy, a vasectomy,
    radiotherapy, mole removal
  food: >-
    eggs, milk, seafood, watermelon, red meat, coffee, honey, bananas, spicy food, green tea,
    beer, ginger, oats, cheese, garlic
  part: >-
    neck, back, chest, stomach, calf, finger, ankle, eyelid, armpit, tongue, shoulder, scalp,
    thigh, face
  person: >-
    my baby, my son, my daughter, my mother, my husband, a pregnant woman, an older person,
    a teenager, a toddler
  vaccine: >-
    the flu shot, the hepatitis vaccine, the rabies vaccine, the HPV vaccine, a tetanus shot,
    the MMR vaccine, the covid booster
  department: >-
    cardiology, dermatology, orthopedics, pediatrics, gynecology, neurology, urology,
    the eye clinic, the dental clinic, ENT
  number: >-
    3.2, 5.8, 7.1, 12, 26, 48, 96, 135, 420, 0.6
kinds:
  diagnosis: |
    I keep getting {symptom}, what's wrong with me
    {symptom} and {symptom}, what could it be
    does {person} have {disease}
    what is this lump on my {part}
    I've had {symptom} for a week
    is it normal to wake up with {symptom}
    could {symptom} be {disease}
    my {part} hurts when I press it
    how do I know if I have {disease}
  cause: |
    what causes {disease}
    why do people get {disease}
    can stress lead to {disease}
    what triggers {symptom}
    how does {disease} develop
    reasons for {disease} in adults
    how did I end up with {disease}
  symptoms: |
    what are the symptoms of {disease}
    early signs of {disease}
    what does {disease} feel like
    does {disease} give you {symptom}
    warning signs before {disease} flares
    what does advanced {disease} look like
  definition: |
    what is {disease}
    tell me about {disease}
    what does {disease} mean
    are there different types of {disease}
    {disease}
    explain {disease} in simple terms
  treatment: |
    how is {disease} treated
    what should I do about {symptom}
    best treatment for {disease}
    how to get rid of {symptom}
    does {disease} need surgery
    home remedies for {symptom}
    {person} has {symptom}, how can I help
    options for managing {disease}
  which_drug: |
    what medicine is good for {disease}
    what can I take for {symptom}
    which pills work best on {disease}
    recommend a cream for my {part}
    anything over the counter for {symptom}
  curable: |
    can {disease} be cured
    will {disease} go away by itself
    does {disease} come back
    life expectancy with {disease}
    what is the success rate of {procedure}
    is {disease} permanent
  recovery_time: |
    how long does {disease} last
    recovery time after {procedure}
    how many days in hospital for {procedure}
    when can I go back to work after {procedure}
    how soon will {symptom} clear up
  harm: |
    is {disease} dangerous
    what happens if {disease} is left untreated
    complications of {disease}
    can {disease} turn into cancer
    can you die from {disease}
    does {disease} affect pregnancy
    risks of {procedure}
    is {test} harmful
  contagion: |
    is {disease} contagious
    how does {disease} spread
    can I catch {disease} from sharing food
    how long should I isolate with {disease}
    incubation period of {disease}
  heredity: |
    is {disease} hereditary
    my mother has {disease}, will I get it
    does {disease} run in families
    chance of passing {disease} to my kids
  who_gets_it: |
    who is most at risk of {disease}
    how common is {disease}
    at what age does {disease} start
    can young people get {disease}
  prevention: |
    how can I prevent {disease}
    ways to avoid {disease}
    how to lower my risk of {disease}
    how do I keep {disease} from returning
    how to boost my immune system
  diet: |
    can I eat {food} with {disease}
    foods to avoid with {disease}
    what should I eat after {procedure}
    best diet for {disease}
    can {person} have {food}
    meal plan for someone with {disease}
  care: |
    precautions for {disease}
    aftercare for {procedure}
    can I shower after {procedure}
    is it ok to fly with {disease}
    how do I look after {person} with {disease}
    what should I avoid doing after {procedure}
  exercise: |
    can I run with {disease}
    which exercises suit {disease}
    rehab exercises after {procedure}
    is swimming ok with {symptom}
    how much should {person} exercise
  effect: |
    what is {drug} used for
    what does {drug} do
    health benefits of {food}
    does {drug} work for {disease}
    is {procedure} effective
    does {food} lower blood pressure
  side_effect: |
    side effects of {drug}
    I got {symptom} after taking {drug}
    is {drug} bad for the liver
    is {drug} addictive
    will {drug} make me gain weight
  dosage: |
    how much {drug} should I take
    {drug} dosage
    do I take {drug} before or after meals
    how many times a day can I take {drug}
    what dose of {drug} for {person}
    maximum daily amount of {drug}
  interaction: |
    can I take {drug} with {drug}
    can I drink alcohol on {drug}
    what interacts with {drug}
    how far apart should I take {drug} and {drug}
  drug_suitability: |
    is {drug} safe for {person}
    who should not take {drug}
    can I use {drug} if I have {disease}
    I'm allergic to penicillin, is {drug} ok
  missed_dose: |
    I forgot to take my {drug}
    can I stop taking {drug}
    I accidentally took {drug} twice
    how do I taper off {drug}
    I'd like to switch from {drug} to something else
  drug_storage: |
    how should I store {drug}
    can I use expired {drug}
    does {drug} need to be refrigerated
    how long does {drug} keep once opened
  drug_makeup: |
    what are the ingredients of {drug}
    is {drug} a steroid
    is there a generic for {drug}
    who makes {drug}
    is {drug} prescription only
  buying: |
    where can I buy {drug}
    do you have {drug} in stock
    can you deliver {drug}
    is there a 24 hour pharmacy nearby
  prescription: |
    I need a refill of {drug}
    can you prescribe {drug}
    renew my prescription
    send my prescription to another pharmacy
  comparison: |
    difference between {disease} and {disease}
    which is better, {drug} or {drug}
    is {test} the same as {test}
    {drug} vs {drug}
  which_test: |
    how is {disease} diagnosed
    what tests do I need for {symptom}
    can {test} detect {disease}
    should I get {test}
    how often should {disease} be checked
  test_preparation: |
    do I need to fast before {test}
    how do I prepare for {test}
    can I drink water before {test}
    should I stop {drug} before {procedure}
  procedure: |
    how is {test} done
    does {procedure} hurt
    what happens during {procedure}
    how long does {test} take
    will I be put to sleep for {procedure}
  lab_value: |
    what does high {marker} mean
    is {marker} of {number} normal
    normal range for {marker}
    my {marker} came back low
    help me read my results, {marker} {number}
    what does a positive result on {test} mean
  report_pickup: |
    when will my results be ready
    where do I collect my report
    can I see results from {test} online
    are my lab results in yet
  price: |
    how much does {procedure} cost
    price of {test}
    is {drug} expensive
    what do you charge for a consultation
    fee for {vaccine}
    what will treating {disease} cost me
  insurance: |
    does insurance cover {procedure}
    do you accept my health plan
    how do I file a claim
    what is my copay for {test}
    do I need prior authorization for {drug}
  payment: |
    how do I pay my bill
    do you take credit cards
    I need a receipt
    I was charged twice
    can I set up a payment plan
  department: |
    which specialist should I see for {symptom}
    what kind of doctor treats {disease}
    which department handles {disease}
    should I go to {department} for my {part}
  which_hospital: |
    best hospital for {disease}
    where can I get {procedure}
    which clinic near me does {test}
    top centers for {department}
  which_doctor: |
    who is your best doctor in {department}
    recommend an expert on {disease}
    when is Dr Lee in
    is there a female doctor in {department}
  need_a_visit: |
    should I see a doctor about {symptom}
    when is {symptom} bad enough for the hospital
    can I wait and watch {symptom} at home
    does {person} need to be seen today
  booking: |
    I want to book an appointment
    schedule {test} for next week
    any openings in {department} tomorrow
    can I get a slot for {person}
    do you take walk-ins
  rebooking: |
    cancel my appointment
    can I reschedule
    I'm running late for my visit
    what time is my appointment again
    move my booking to Friday
  hours: |
    what time do you open
    is {department} open on weekends
    are you closed on holidays
    opening hours
    how late is the lab open
  directions: |
    what is your address
    how do I get there by bus
    which floor is {department} on
    where is the pharmacy
    directions to the clinic
  parking: |
    is there parking
    how much is the car park
    where can I leave my car
    do you have disabled parking spaces
  amenities: |
    is there a cafeteria
    can I borrow a wheelchair
    what's the wifi password
    do you provide interpreters
  contact: |
    what's your phone number
    how do I reach {department}
    I need to message my doctor
    do you have an email address
  queue: |
    how long is the wait
    how many people are ahead of me
    when is it least busy
    what's the waiting list for {procedure}
  admission: |
    how do I get admitted
    what should I pack for a hospital stay
    are there beds available
    how does discharge work
    can I have a private room
  visiting: |
    when are visiting hours
    can family stay overnight
    can children visit the ward
    how many visitors are allowed
  documents: |
    I need a copy of my medical records
    can I get a sick note
    what ID should I bring
    I need a referral letter
  account: |
    I can't log in
    reset my password
    update my phone number
    add a family member to my account
    delete my data
  complaint: |
    I want to make a complaint
    the doctor was rude to me
    I'm unhappy with my treatment
    where can I leave feedback
  checkup: |
    what checkup packages do you offer
    what's included in an annual physical
    I need a medical for work
    which screenings does {person} need
  vaccination: |
    how many doses of {vaccine}
    can {person} get {vaccine}
    do I really need {vaccine}
    when is {vaccine} due
    how long does {vaccine} protect you
  conception: |
    when do I ovulate
    how do I prepare for pregnancy
    how early can I take a pregnancy test
    which birth control is safest
    calculate my due date
  infant_care: |
    when can babies start solids
    how much milk does a newborn need
    how do I wean my baby
    when should a baby start crawling
  weight: |
    how can I lose weight
    how do I burn belly fat
    calories in {food}
    what is a healthy BMI
  beauty: |
    how do I get rid of dark circles
    best skincare for large pores
    how long does botox last
    how to whiten teeth
  mood: |
    I'm so stressed lately
    I feel anxious and need to talk
    how do I cope with feeling low
    I'm scared since I found out about {disease}
  habits: |
    how do I quit smoking
    how to cure a hangover
    how many hours of sleep do I need
    how much water should I drink
  first_aid: |
    what to do after a dog bite
    first aid for a burn
    how do I do CPR
    I cut my {part}, how do I stop the bleeding
  devices: |
    how do I use a blood pressure monitor
    which glucose meter is accurate
    how do I get a hearing aid fitted
    how to clean an inhaler
  anatomy: |
    where is the liver
    how many bones do humans have
    what does the thyroid do
    what blood types are there
  donation: |
    can I donate blood
    how do I become an organ donor
    how do I join a clinical trial
    are you hiring nurses
  remote_care: |
    do you offer video consultations
    can a nurse come to my home
    how does telehealth work
    can I register with a family doctor
  pets: |
    my cat has {symptom}
    can dogs take {drug}
    how often should I deworm my puppy
