# ruff: noqa: E501
"""Rows such as people keep in their own sheets, each with the text that its columns should give."""

import pytest

from modeling import Generator

WRITER = Generator.load("patterns")


def written(row):
    """From `S :: column = value ; column = value`."""
    subject, cells = row.split(" :: ")
    triples = [(subject, *cell.split(" = ")) for cell in cells.split(" ; ")]
    return WRITER.generate([triples])[0].text


def table(text):
    rows = [row.strip().split("\n") for row in text.strip().split("\n\n")]
    return pytest.mark.parametrize(
        ("row", "text"), [pytest.param(row, text.strip(), id=row[:24]) for row, text in rows]
    )


@table("""
Harlow Freight renewal :: type = Opportunity ; Account Name = Harlow Freight ; Stage = Negotiation ; Amount = $72,000 ; Expected Close = 2047-03-30 ; Opportunity Owner = Rachel Kim ; Lead Source = Referral ; Probability = 60%
    Harlow Freight renewal is an opportunity that came through a referral. It is worth $72,000, is with Harlow Freight and is owned by Rachel Kim. It is due to close on March 30, 2047, is at the negotiation stage and has a 60% chance of closing.

Nina Castell :: Company = Orbis Foods ; Title = Procurement Manager ; Lead Source = Trade show ; Lead Score = 72 ; Last Contacted = 2023-11-02 ; Newsletter = Yes
    Nina Castell is a procurement manager who works at Orbis Foods. Castell came through a trade show and has a lead score of 72. Castell was last contacted on November 2, 2023, and subscribes to the newsletter.

Tom Baines :: customer_since = 2019 ; total_orders = 23 ; total_spent = $1,904 ; loyalty_points = 3400 ; segment = Wholesale ; last_order = 2023-10-04 ; preferred_contact = Email
    Tom Baines is in the Wholesale segment and has been a customer since 2019. Baines has placed 23 orders, has spent $1,904 in total and has 3,400 loyalty points. Baines last placed an order on October 4, 2023, and prefers to be contacted by email.

INV-3381 :: type = Invoice ; client = Corvo Studio ; invoice_date = 2023-10-01 ; due_date = 2023-10-31 ; subtotal = £900 ; vat = £180 ; total = £1,080 ; status = Overdue ; payment_terms = Net 30
    INV-3381 is an overdue invoice that comes to £1,080. Dated October 1, 2023, it has a subtotal of £900 and carries VAT of £180. It is made out to Corvo Studio. INV-3381 has Net 30 payment terms and was due on October 31, 2023.

EXP-221 :: type = Expense ; submitted_by = Ola Berg ; merchant = Hilton Leeds ; amount = £184.20 ; date = 2023-09-14 ; category = Travel ; payment_method = Corporate card ; reimbursable = Yes ; status = Approved
    EXP-221 is a reimbursable expense in the Travel category. Made on September 14, 2023, at Hilton Leeds by corporate card, it was submitted by Ola Berg and amounts to £184.20. It has been approved.

Loan 5520 :: borrower = Dean Foley ; lender = Harbor Credit ; loan_amount = $18,000 ; interest_rate = 6.4% ; monthly_payment = $351 ; maturity_date = 2049-06-01
    Loan 5520 is for $18,000 and has a monthly payment of $351. It was taken out by Dean Foley and is provided by Harbor Credit. The loan has an interest rate of 6.4% and is due to mature on June 1, 2049.

Figma :: type = Subscription ; plan = Professional ; seats = 12 ; monthly_cost = $180 ; billing_cycle = Monthly ; renewal_date = 2047-02-01 ; auto_renew = Yes ; owner = Design
    Figma is a subscription on the Professional plan. It has 12 seats and costs $180 a month. It is billed monthly and is owned by Design. Figma is due for renewal on February 1, 2047, and renews automatically.

POL-7781 :: type = Insurance policy ; policyholder = Iris Wong ; insurer = Meridian Mutual ; annual_premium = $840 ; deductible = $500 ; coverage_limit = $250,000 ; renewal_date = 2047-04-01
    POL-7781 is an insurance policy with an annual premium of $840 and a deductible of $500. It covers up to $250,000, and is held by Iris Wong and provided by Meridian Mutual. The policy is due for renewal on April 1, 2047.

Claim 407 :: claimant = Yusuf Demir ; date_of_loss = 2023-09-02 ; claim_amount = €2,750 ; adjuster = Petra Novak ; status = Under review ; cause = Water damage
    Claim 407 concerns an incident on September 2, 2023. It was caused by water damage and is for €2,750. The claim was made by Yusuf Demir, is handled by Petra Novak and is under review.

Quote 881 :: client = Elm School ; prepared_by = Dan Roy ; valid_until = 2047-01-31 ; total = £4,200 ; discount = 10% ; status = Sent
    Quote 881 was prepared by Dan Roy and comes to £4,200. It is for Elm School and is discounted by 10%. The quote is valid until January 31, 2047, and has been sent.
""")
def test_rows_of_sales_and_money(row, text):
    assert written(row) == text


@table("""
Marcus Bell :: role = Warehouse Supervisor ; shift = Night ; hourly_rate = $27.50 ; direct_reports = 11 ; employment_type = Full-time ; office = Leeds ; manager = Ann Cole
    Marcus Bell is a full-time warehouse supervisor who is based in the Leeds office. Bell has 11 direct reports and an hourly rate of $27.50, works the night shift, and reports to Ann Cole.

Sara Lind :: applied_for = Data Engineer ; application_date = 2023-11-03 ; stage = Interview ; expected_salary = €68,000 ; notice_period = 3 months ; current_employer = Voltique ; referred_by = Jon Aas
    Sara Lind applied on November 3, 2023, and is a candidate for the position of Data Engineer. Lind currently works for Voltique and expects a salary of €68,000. Lind has a notice period of 3 months, was referred by Jon Aas and is at the interview stage.

Senior Backend Engineer :: type = Job posting ; department = Engineering ; location = Berlin ; employment_type = Full-time ; salary_range = €80,000-€95,000 ; work_mode = Hybrid ; applicants = 42 ; closing_date = 2047-01-20
    Senior Backend Engineer is a full-time hybrid job posting in Berlin. It is in the Engineering department, has attracted 42 applicants and pays €80,000-€95,000. It is due to close to applications on January 20, 2047.

Website Redesign :: Type = Project ; Client = Fenwick Insurance ; Lead = Carla Mendes ; Budget = $85,000 ; % Complete = 60 ; Deadline = 2047-08-29 ; Priority = High ; Status = At risk
    Website Redesign is a high-priority project with a budget of $85,000. It is led by Carla Mendes and is for Fenwick Insurance. It is due on August 29, 2047, is 60% complete and is at risk.

Migrate billing data :: type = Task ; assignee = Raj Patel ; project = Atlas ; sprint = 14 ; story_points = 5 ; status = Blocked ; due = 2047-01-12
    Migrate billing data is a blocked task estimated at 5 story points. It is part of the Atlas project, is assigned to Raj Patel and is in sprint 14. It is due on January 12, 2047.

PAY-1423 :: type = bug ; priority = High ; severity = Critical ; assignee = Dmitri Volkov ; reporter = Alice Chen ; status = In Progress ; component = Checkout ; created = 2023-08-12
    PAY-1423 is a high-priority bug created on August 12, 2023. Reported by Alice Chen, it concerns the Checkout component and is of critical severity. The bug is assigned to Dmitri Volkov and is in progress.

WO-1182 :: type = Work order ; asset = Chiller 2 ; priority = Urgent ; technician = Lee Marsh ; estimated_hours = 3 ; status = Awaiting parts ; requested_by = Front Desk
    WO-1182 is an urgent work order requested by Front Desk. It has an estimate of 3 hours and is assigned to Lee Marsh. The order concerns Chiller 2 and is awaiting parts.

Ines Duarte :: nationality = Portuguese ; visa_type = Skilled Worker ; visa_expiry = 2048-04-01 ; sponsor = Helix Labs ; passport_number = CB123456 ; arrival_date = 2024-04-02
    Ines Duarte is Portuguese and arrived on April 2, 2024. Duarte holds a Skilled Worker visa and is sponsored by Helix Labs. Duarte's visa expires on April 1, 2048, and their passport number is CB123456.

Job 4412 :: customer = Mrs Patel ; job_type = Boiler repair ; engineer = Sam Cole ; scheduled_date = 2047-01-08 ; time_slot = Morning ; quoted_price = £180 ; status = Booked ; postcode = LS6 2AB
    Job 4412 is a boiler repair job, is scheduled for January 8, 2047, and is in the morning slot. It is quoted at £180 and assigned to the engineer Sam Cole. The job is for Mrs Patel and is booked. Its postal code is LS6 2AB.
""")
def test_rows_of_staff_and_their_work(row, text):
    assert written(row) == text


@table("""
db-prod-02 :: type = server ; os = Ubuntu 22.04 ; cpu_cores = 32 ; ram_gb = 128 ; datacenter = Frankfurt ; environment = Production ; ip_address = 10.2.0.14 ; last_patched = 2023-11-30 ; rack = B4
    db-prod-02 is a production server that runs Ubuntu 22.04. It has 32 CPU cores and 128 GB of memory. The server is hosted in the Frankfurt data center and is in rack B4. It was last patched on November 30, 2023. Its IP address is 10.2.0.14.

List Orders :: type = API endpoint ; method = GET ; auth = OAuth 2.0 ; rate_limit = 100 requests per minute ; response_format = JSON ; deprecated = No ; version = 2
    List Orders is an API endpoint that uses OAuth 2.0 for authentication. It accepts GET requests, and its version is 2. The endpoint is limited to 100 requests per minute and returns JSON. It is not deprecated.

orders_daily :: type = Table ; schema = sales ; source_system = Shopify ; refresh_frequency = Daily ; row_count = 2400000 ; steward = Kofi Mensah ; contains_pii = Yes ; retention = 7 years
    Orders daily is a table that contains personal data. Sourced from Shopify, it is refreshed daily, is retained for 7 years and has 2,400,000 rows. It is stewarded by Kofi Mensah and is in the sales schema.

Spring Sale :: type = Campaign ; channel = Instagram ; budget = $4,000 ; impressions = 182000 ; clicks = 3400 ; ctr = 1.9% ; conversions = 120 ; start_date = 2023-03-01 ; end_date = 2023-03-31
    Spring Sale was a campaign that ran from March 1, 2023, to March 31, 2023. Delivered through Instagram, it had a budget of $4,000. It had 3,400 clicks, 120 conversions, 182,000 impressions and a click-through rate of 1.9%.
""")
def test_rows_of_computers_and_campaigns(row, text):
    assert written(row) == text


@table("""
Fellside Merino Crew :: type = Sweater ; brand = Northfold ; material = Wool ; color = Navy ; sizes = S, M, L ; price = £79 ; machine_washable = Yes ; stock = 42
    Fellside Merino Crew is a navy machine-washable Northfold sweater that comes in sizes S, M and L. It is made of wool. It costs £79 and has 42 units in stock.

M8 Hex Bolt :: supplier = Kestrel Fasteners ; unit_cost = £0.04 ; qty_on_hand = 5200 ; reorder_level = 1000 ; warehouse = Leeds ; bin = A14 ; pack_size = 100 ; last_restocked = 2023-10-12
    M8 Hex Bolt comes in packs of 100. It is supplied by Kestrel Fasteners and held at the Leeds warehouse, and is in bin A14. It has 5,200 units in stock, a unit cost of £0.04 and a reorder level of 1000. M8 Hex Bolt was last restocked on October 12, 2023.

Pump P-204 :: type = centrifugal pump ; manufacturer = Grundfos ; install_date = 2016-05-10 ; criticality = High ; last_service = 2023-10-22 ; next_service = 2047-04-22 ; operating_hours = 18400 ; condition = Good
    Pump P-204 is a centrifugal pump made by Grundfos. Installed on May 10, 2016, it has run for 18,400 hours. The pump was last serviced on October 22, 2023, and is due for its next service on April 22, 2047. It is in good condition and has high criticality.

Shipment 88213 :: origin = Rotterdam ; destination = Halifax ; carrier = Hapag-Lloyd ; weight_kg = 12400 ; shipped_on = 2023-12-20 ; eta = 2047-01-15 ; contents = machine parts ; status = In transit ; incoterms = FOB
    Shipment 88213 was shipped on December 20, 2023, and goes from Rotterdam to Halifax. It contains machine parts and weighs 12,400 kg. The shipment is carried by Hapag-Lloyd and is on FOB terms. It is due to arrive on January 15, 2047, and is in transit.

Van 7 :: make = Ford ; model = Transit Custom ; year = 2020 ; mileage = 68400 ; fuel = Diesel ; assigned_driver = Luis Ortega ; mot_due = 2047-11-04 ; depot = Salford ; registration = YD20 KLM
    Van 7 is a 2020 diesel Ford Transit Custom. It has a mileage of 68,400 and is assigned to Luis Ortega. The van is based at the Salford depot and is due for its MOT on November 4, 2047. It has the registration YD20 KLM.

Flight LH 438 :: airline = Lufthansa ; from = Frankfurt ; to = Dallas ; departure_time = 10:05 ; aircraft = Airbus A330-300 ; gate = Z52 ; status = On time
    Flight LH 438 departs at 10:05 and flies from Frankfurt to Dallas. It is flown with an Airbus A330-300 and uses gate Z52. The flight is operated by Lufthansa and is on time.

Blue Heron :: type = Sailboat ; length_ft = 32 ; berth = C14 ; marina = Port Edgar ; owner = Al Finch ; hull_material = Fibreglass ; built = 1998 ; engine = Yanmar 2GM ; last_survey = 2022-04-02
    Blue Heron is a sailboat built in 1998. It is powered by a Yanmar 2GM engine and has a fibreglass hull. It is 32 ft long, and is owned by Al Finch, kept at Port Edgar and moored at berth C14. Blue Heron was last surveyed on April 2, 2022.

Well 7 :: depth_m = 84 ; aquifer = Chalk ; drilled = 1987 ; water_level_m = 12.4 ; yield = 14 l/s ; use = Irrigation ; status = Active ; driller = Hart Boreholes
    Well 7 was drilled by Hart Boreholes in 1987 and is used for irrigation. It has a water level of 12.4 m and draws on the Chalk aquifer. The well is 84 m deep and has a yield of 14 l/s. It is active.
""")
def test_rows_of_stock_machines_and_travel(row, text):
    assert written(row) == text


@table("""
Unit 3B :: tenant = Alicia Moreno ; landlord = Greystone Properties ; monthly_rent = $1,650 ; deposit = $1,650 ; furnished = No ; floor = 3 ; square_feet = 720
    Unit 3B rents for $1,650 a month and is unfurnished. It measures 720 square feet and has a deposit of $1,650. The unit is let by Greystone Properties, is on floor 3 and is occupied by Alicia Moreno.

Hale v. Norcross :: case_type = Employment ; court = Leeds County Court ; plaintiff = Victor Hale ; defendant = Norcross Ltd ; filed = 2023-02-11 ; judge = Ruth Adler ; status = Settled ; case_number = 26-CV-0114
    Hale v. Norcross is an employment case and was filed on February 11, 2023, in Leeds County Court. It has been settled and names Norcross Ltd as the defendant. It was brought by Victor Hale and is before the judge Ruth Adler. Its case number is 26-CV-0114.

Cleaning Services Agreement :: type = Contract ; counterparty = BrightCo ; contract_value = £48,000 ; signed_on = 2022-03-01 ; contract_term = 24 months ; governing_law = England and Wales ; auto_renew = No ; notice_period = 90 days
    The Cleaning Services Agreement is a contract signed on March 1, 2022. It is governed by the law of England and Wales. It is worth £48,000, and has a term of 24 months and a notice period of 90 days. The Cleaning Services Agreement is with BrightCo and does not renew automatically.

Edith Crane :: donor_since = 2012 ; total_donated = £4,300 ; last_donation = 2023-11-02 ; gift_aid = Yes ; volunteer_hours = 120
    Edith Crane has been a donor since 2012, has donated £4,300 in total and has volunteered for 120 hours. Crane last donated on November 2, 2023, and is eligible for Gift Aid.

Gordon Pell :: member_since = 2011 ; membership_level = Life ; volunteer_role = Treasurer ; dues_paid = TRUE ; home_branch = Riverside ; renewal_date = 2047-01-31
    Gordon Pell holds Life membership, has been a member since 2011 and volunteers as a treasurer. Pell belongs to the Riverside branch, is due to renew on January 31, 2047, and is up to date with dues.

St Mary's Food Bank :: city = Hull ; opening_days = Tuesday and Friday ; volunteers = 32 ; parcels_per_week = 140 ; coordinator = Jean Moss ; referral_required = Yes ; founded = 2013
    St Mary's Food Bank is based in Hull and was founded in 2013. It requires a referral, has 140 parcels per week and 32 volunteers, and is coordinated by Jean Moss. It is open on Tuesday and Friday.

Room 2.14 :: building = Darwin Building ; floor = 2 ; capacity = 24 ; has_projector = Y ; whiteboard = Y ; wheelchair_accessible = Y
    Room 2.14 has a projector, a whiteboard and a capacity of 24, and is wheelchair accessible. It is in the Darwin Building and is on floor 2.
""")
def test_rows_of_property_law_and_charities(row, text):
    assert written(row) == text


@table("""
Leo Fischer :: grade = 5 ; homeroom_teacher = Ms. Abbott ; guardian = Katrin Fischer ; days_absent = 3 ; bus_route = 12 ; allergies = Peanuts
    Leo Fischer is in grade 5 and has been absent for 3 days. Leo has Ms. Abbott as homeroom teacher, is allergic to peanuts, takes bus route 12 and has Katrin Fischer as guardian.

Omar Haddad :: major = Physics ; minor = Music ; gpa = 3.7 ; advisor = Ruth Adler ; credits_earned = 84 ; expected_graduation = 2045 ; dorm = Elm Hall
    Omar Haddad is due to graduate in 2045, majors in Physics and is advised by Ruth Adler. Haddad has earned 84 credits, has a GPA of 3.7, minors in Music and lives in Elm Hall.

Sparse Attention for Tables :: type = Research paper ; first_author = Wei Zhang ; journal = Journal of Data Systems ; year = 2023 ; citations = 148 ; peer_reviewed = Yes ; open_access = Yes
    "Sparse Attention for Tables" is a peer-reviewed open-access research paper. It has Wei Zhang as its first author. The paper was published in the Journal of Data Systems in 2023 and has been cited 148 times.

Sample S-118 :: type = soil sample ; collected_by = Nia Roberts ; collection_date = 2023-08-14 ; site = North Meadow ; depth_cm = 30 ; pH = 6.4 ; freezer = B ; box = 12
    Sample S-118 is a soil sample that comes from North Meadow. Collected on August 14, 2023, by Nia Roberts, it has a pH of 6.4 and a depth of 30 cm. The sample is stored in freezer B and is in box 12.

Bronze mirror :: type = Artifact ; culture = Etruscan ; material = Bronze ; gallery = 4 ; acquisition_method = Bequest ; condition = Fragile ; insured_value = £12,000 ; accession_no = 1987.42
    Bronze mirror is a fragile artifact attributed to the Etruscan culture. It is made of bronze and insured for £12,000. It is in gallery 4 and was acquired as a bequest. Its accession number is 1987.42.
""")
def test_rows_of_schools_and_research(row, text):
    assert written(row) == text


@table("""
Robert Ellis :: age = 67 ; diagnosis = Type 2 diabetes ; medication = metformin ; allergies = Penicillin ; gp = Dr Shah ; smoker = no ; last_visit = 2023-10-01 ; blood_type = O+
    Robert Ellis is 67 years old and has been diagnosed with type 2 diabetes. Ellis takes metformin and is allergic to penicillin. Ellis has Dr Shah as GP, has blood type O+ and does not smoke. Ellis's last visit was on October 1, 2023.

Amoxicillin :: drug_class = Penicillin antibiotic ; indication = bacterial infections ; route = Oral ; dosage_form = Capsule ; typical_dose = 500 mg ; prescription_required = Yes ; side_effects = nausea, rash
    Amoxicillin belongs to the penicillin antibiotic class and is indicated for bacterial infections. It has a usual dose of 500 mg, comes as a capsule and requires a prescription. It is taken by mouth, and its side effects include nausea and rash.

Biscuit :: species = Dog ; breed = Beagle mix ; age = 4 ; sex = Male ; weight_kg = 13.2 ; neutered = yes ; good_with_children = yes ; intake_date = 2023-12-03 ; adoption_fee = $150
    Biscuit is a neutered 4-year-old Beagle mix dog. Taken in on December 3, 2023, he is good with children, weighs 13.2 kg and has an adoption fee of $150.

Mochi :: type = Cat ; breed = Siamese ; age = 3 ; microchipped = Yes ; temperament = Playful ; owner = Hannah Okafor ; last_vaccination = 2023-03-12
    Mochi is a microchipped 3-year-old Siamese cat. It has a playful temperament and is owned by Hannah Okafor. It was last vaccinated on March 12, 2023.

Maria Costa :: room = 14 ; care_level = High ; admitted = 2022-06-02 ; key_worker = Joy Obi ; diet = Diabetic ; mobility = Wheelchair ; next_of_kin = Luis Costa
    Maria Costa was admitted on June 2, 2022, needs a high level of care and follows a diabetic diet. Maria has Joy Obi as key worker, uses a wheelchair and is in room 14. Maria lists Luis Costa as next of kin.

Dr Nia Roberts :: specialty = Dermatology ; clinic = Eastside Clinic ; languages = Welsh ; years_experience = 12 ; accepting_new_patients = Yes ; consultation_fee = £180 ; available_days = Monday and Thursday
    Dr Nia Roberts specializes in dermatology, is at Eastside Clinic and has 12 years of experience. Roberts speaks Welsh and charges £180 for a consultation. Roberts is accepting new patients and is available on Monday and Thursday.

Luna :: type = Horse ; breed = Connemara ; colour = Grey ; height_hh = 14.2 ; age = 9 ; rider = Amy Ford ; stable = Box 4 ; farrier = Tom Hale ; last_shod = 2023-11-20 ; discipline = Eventing
    Luna is a 9-year-old grey Connemara horse that competes in eventing. It stands 14.2 hands high, is ridden by Amy Ford and is shod by Tom Hale. It is stabled at Box 4 and was last shod on November 20, 2023.
""")
def test_rows_of_patients_drugs_and_animals(row, text):
    assert written(row) == text


@table("""
Cherokee Purple :: type = tomato variety ; days_to_maturity = 80 ; sun = Full sun ; spacing_cm = 60 ; sow_indoors = March ; heirloom = yes ; water_needs = Moderate
    Cherokee Purple is an heirloom tomato variety that takes 80 days to mature. It grows in full sun and is sown indoors in March. The variety has moderate water needs and is spaced 60 cm apart.

English lavender :: Family = Lamiaceae ; Sun = Full sun ; Soil = Well-drained ; Flowering Period = June to August ; Height (cm) = 60 ; Native To = the Mediterranean ; Hardiness Zone = 5-9
    English lavender belongs to the Lamiaceae family and is native to the Mediterranean. It grows in full sun and flowers from June to August. It is suited to well-drained soil and rated for hardiness zone 5-9, and has a height of 60 cm.

Field 7 :: crop = Winter wheat ; hectares = 14 ; soil_type = Clay loam ; planting_date = 2023-10-04 ; irrigation = None ; previous_crop = Barley ; expected_yield = 9 t/ha
    Field 7 was planted on October 4, 2023, with winter wheat and previously planted with barley. It has clay loam soil and is not irrigated. The field covers 14 hectares and has an expected yield of 9 t/ha.

Station 14 :: elevation_m = 412 ; annual_rainfall_mm = 1180 ; humidity = 78% ; wind_speed = 14 km/h ; operator = Met Service ; record_high = 34 °C ; last_calibrated = 2023-06-01
    Station 14 has an annual rainfall of 1,180 mm, a humidity of 78% and a record high of 34 °C. It has a wind speed of 14 km/h and is 412 meters above sea level. The station is operated by Met Service and was last calibrated on June 1, 2023.

Skerry Wind Farm :: operator = Brightwater Energy ; turbines = 24 ; capacity_mw = 96 ; commissioned = 2019 ; annual_output = 310 GWh ; grid_connected = Yes ; status = Operational
    Skerry Wind Farm was commissioned in 2019 and is connected to the grid. It has 24 turbines, a capacity of 96 MW and an annual output of 310 GWh. It is operated by Brightwater Energy and is operational.

Ridgeway Loop :: distance_km = 12.4 ; elevation_gain_m = 540 ; difficulty = Moderate ; trailhead = Millbrook car park ; dogs_allowed = yes ; best_season = Autumn ; route_type = Loop ; surface = Gravel
    Ridgeway Loop is rated moderate and has a gravel surface. It starts at Millbrook car park, is at its best in autumn and allows dogs. It is 12.4 km long and climbs 540 m.
""")
def test_rows_of_plants_weather_and_trails(row, text):
    assert written(row) == text


@table("""
Kofi Mensah :: team = Eastfield Rovers ; position = Goalkeeper ; shirt_no = 1 ; appearances = 27 ; clean_sheets = 11 ; yellow_cards = 2 ; preferred_foot = Left
    Kofi Mensah plays as a goalkeeper, is on the Eastfield Rovers team and has made 27 appearances. Mensah has kept 11 clean sheets, is left-footed, wears number 1 and has received 2 yellow cards.

Wingspan :: type = Board game ; designer = Elizabeth Hargrave ; players = 1-5 ; play_time = 60 min ; year = 2019 ; times_played = 14 ; complexity = 2.4
    Wingspan is a board game designed by Elizabeth Hargrave. Released in 2019, it has a complexity of 2.4 and is for 1-5 players. The game takes 60 min to play and has been played 14 times.

Red Lentil Dal :: cuisine = Indian ; prep_time_min = 10 ; cook_time_min = 30 ; servings = 4 ; calories_per_serving = 340 ; vegan = true ; spice_level = Mild ; difficulty = Easy
    Red Lentil Dal is an Indian dish, and takes 10 minutes to prepare and 30 minutes to cook. It makes 4 servings and is mild. It is vegan, has 340 calories per serving and is rated easy.

Clos du Vent 2018 :: winery = Domaine Perrault ; grape = Chenin Blanc ; region = Loire Valley ; abv = 13% ; bottles_left = 5 ; drink_by = 2040 ; tasting_notes = quince, honey ; sweetness = Dry
    Clos du Vent 2018 is made by Domaine Perrault and comes from the Loire Valley. It is made from Chenin Blanc and has an alcohol content of 13%. It has notes of quince and honey and is dry. It should be drunk by 2040 and has 5 bottles remaining.

Night Shift :: brewery = Hollow Oak ; style = Oatmeal stout ; abv = 5.8% ; ibu = 32 ; hops = Fuggles ; on_tap = Yes
    Night Shift is an oatmeal stout and is brewed by Hollow Oak. It has an alcohol content of 5.8% and a bitterness of 32 IBU, and is hopped with Fuggles. It is on tap.

Piranesi :: Author = Susanna Clarke ; Pages = 272 ; My Rating = 5 ; Date Read = 2022-01-09 ; Format = Hardcover ; Recommended By = Joanna ; Shelf = Favourites
    Piranesi was written by Susanna Clarke, is a hardcover and has 272 pages. It was recommended by Joanna and is on the Favourites shelf. It was read on January 9, 2022, and has a personal rating of 5.

Glass Harbour :: type = Song ; artist = Mina Holt ; album = Low Tide ; track_number = 4 ; bpm = 112 ; key = A minor ; streams = 1200000 ; explicit = No
    "Glass Harbour" is a song recorded by Mina Holt. It has no explicit content and a tempo of 112 beats per minute. It is in the key of A minor and has been streamed 1,200,000 times. "Glass Harbour" appears on the album Low Tide and is track 4.

Episode 42 :: type = podcast episode ; show = Kitchen Science ; host = Maya Lin ; guest = Peter Novak ; topic = fermentation ; duration = 54 min ; released = 2024-09-05 ; listens = 8400
    Episode 42 is a podcast episode about fermentation. Released on September 5, 2024, it is hosted by Maya Lin, runs for 54 min and has had 8,400 listens. The episode features Peter Novak as a guest and is part of Kitchen Science.

Harbour Lights Festival :: type = music festival ; date = 2047-07-18 ; venue = Pier Park ; headliner = The Paper Kites ; tickets_sold = 4200 ; start_time = 19:30 ; age_restriction = 18+ ; status = Sold out
    The Harbour Lights Festival is a music festival at Pier Park. It takes place on July 18, 2047, and starts at 19:30. The festival is for ages 18+ and has sold 4,200 tickets. It is headlined by The Paper Kites and is sold out.

Grace Obi :: IN_DEPARTMENT = Finance ; HAS_SKILL = Python ; COLLABORATES_WITH = Henrik Olsen ; HAS_INTEREST = Sailing ; DRIVES = Toyota Corolla
    Grace Obi works in the Finance department and is skilled in Python. Obi drives a Toyota Corolla, is interested in sailing and has collaborated with Henrik Olsen.
""")
def test_rows_of_sport_food_and_leisure(row, text):
    assert written(row) == text


@table("""
Block 4 :: grape = Pinot Noir ; hectares = 2.1
    Block 4 is planted with Pinot Noir and covers 2.1 hectares.

The Fox :: type = pub ; brewery = Elm Ales
    The Fox is a pub. Its brewery is Elm Ales.

Al Roy :: type = patient ; allergies = None ; medication = None
    Al Roy is a patient who takes no medication. Roy has no known allergies.

Al Roy :: type = patient ; PRESCRIBED = apixaban
    Al Roy is a patient who was prescribed apixaban.

Sunday Service :: type = event ; collection = £312
    Sunday Service is an event. Its collection is £312.

Job 4 :: job_type = Boiler repair ; status = Booked
    Job 4 is a boiler repair job and is booked.

Motor M-1 :: type = motor ; phase = Three
    Motor M-1 is three-phase.

Al Roy :: type = basketball player ; MPG = 34.2
    Al Roy is a basketball player. Roy's MPG is 34.2.

Van 7 :: type = van ; MPG = 34.2
    Van 7 does 34.2 miles per gallon.

Al Roy :: type = employee ; paid = Yes
    Al Roy is an employee. Roy is marked as paid.

Elm Camper :: type = campervan ; berth = 4
    Elm Camper is a campervan with a berth of 4.

Al Roy :: type = patient ; severity = Mild
    Al Roy is a patient. Roy's severity is Mild.
""")
def test_a_column_with_two_senses_takes_the_one_that_fits(row, text):
    assert written(row) == text


@table("""
Room 204 :: type = hotel room ; view = Garden
    Room 204 is a hotel room with a garden view.

Thornwick :: type = town ; RULED_BY = Baroness Crane
    Thornwick is a town ruled by Baroness Crane.

Berlin Marathon 2023 :: bib = 28417 ; age_group = F35-39 ; overall_place = 12904
    The age group of Berlin Marathon 2023 is F35-39. Its recorded finishing position is 12904, and its bib number is 28417.

Obs 2291 :: species = Common Kingfisher ; behaviour = feeding
    The species of Obs 2291 is Common Kingfisher, and its recorded behavior is feeding.

Aran Cardigan :: type = cardigan ; gauge = 22
    The Aran Cardigan has a gauge of 22.

Invoice 88 :: penalty = $40 ; parts = $84.00
    Invoice 88 has $84.00 in parts and a penalty of $40.

Roll 12 :: type = roll of film ; stock = Portra 400
    Roll 12 is a roll of film. Its stock is Portra 400.

Elm Soup :: type = recipe ; directions = Simmer gently
    Elm Soup is a recipe. It has the directions "Simmer gently".

Graph Talk :: type = talk ; track = Databases ; audience = 200
    Graph Talk has an audience of 200, and its track is Databases.

Match 4 :: type = match ; court = Centre Court
    Match 4 is on Centre Court.

Al Roy :: type = patient ; provider = Dr. Wu ; charge = $40 ; last cleaning = 2024-01-09
    Al Roy is a patient who is seen by Dr. Wu. Roy last had a cleaning on January 9, 2024, and has a charge of $40.

Elm Cam :: type = camera ; video = 4K ; audio = stereo
    Elm Cam is a camera. Its audio is stereo, and its video is 4K.

Ewe 204 :: ram = Big Jim ; breed = Texel
    Ewe 204 is a Texel and was put to the ram Big Jim.

Blue Ridge Half :: type = race ; place = 214
    Blue Ridge Half is a race with a recorded place of 214.

Ammonite 14 :: type = fossil ; locality = Lyme Regis
    Ammonite 14 is a fossil that comes from Lyme Regis.

murciélago :: part of speech = noun ; meaning = bat
    murciélago means "bat" and is a noun.

Elm Farm :: type = drawing ; medium = Ink on paper
    "Elm Farm" is a drawing in ink on paper.
""")
def test_an_everyday_column_is_not_read_in_a_narrow_sense(row, text):
    assert written(row) == text


@table("""
Rex :: type = dog ; sitter = Jane Holt
    Rex is a dog. Its sitter is Jane Holt.

Maria Lopez :: type = student ; ACT = 28
    Maria Lopez is a student. Lopez's act is 28.

Maria Lopez :: type = patient ; attending = Dr. Shah
    Maria Lopez is a patient. Lopez's attending is Dr. Shah.

Maria Lopez :: type = employee ; practice = Tax ; finish time = 17:00
    Maria Lopez is an employee. Lopez, whose practice is Tax, has a finish time of 17:00.

Maria Lopez :: type = patient ; sample type = blood ; collection date = 2024-03-02
    Maria Lopez is a patient. Lopez's collection date is March 2, 2024, and their sample type is blood.

Maria Lopez :: loan status = paid off ; account status = frozen
    Maria Lopez's account status is frozen, and their loan status is paid off.

Maria Lopez :: colorist = Dana Reed
    Dana Reed is the colorist of Maria Lopez.

Claim 44 :: type = claim ; damage type = water
    Claim 44 involves water damage.

Post 14 :: shares = 120
    Post 14 has 120 shares.

Teacup 3 :: chipped = Yes
    Teacup 3 is chipped.

Hex Bolt :: COO = China ; thread = M8
    Hex Bolt uses M8 thread, and its COO is China.

Inverter 2 :: output frequency = 50 Hz
    Inverter 2 has an output frequency of 50 Hz.

Trial 7 :: endpoint = overall survival
    The endpoint of Trial 7 is overall survival.

Tomato :: companions = Basil
    Tomato's companions include Basil.

Cherokee Purple :: crop = tomato
    Cherokee Purple's crop is tomato.

Ticket 9 :: PR = 1234
    The PR of Ticket 9 is 1234.

Elm Bathroom :: tiled = Yes
    Elm Bathroom is tiled.

Tray 4 :: germinated = No
    Tray 4 has not germinated.

Nissan Leaf :: electric = Yes
    Nissan Leaf is electric.

Catan :: players = 3-4
    Catan is for 3-4 players.

Quiz Night :: players = Ann Lee
    The players of Quiz Night include Ann Lee.
""")
def test_a_column_that_many_trades_share_gets_words_that_hold_in_all(row, text):
    assert written(row) == text
