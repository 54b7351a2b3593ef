package synthetic

const (
	days    = "tomorrow|monday|friday|today|next tuesday|saturday|march 3rd|the 14th of june|wednesday"
	times   = "9 am|10:30 am|noon|2 pm|quarter past four|5:45 pm|8 in the evening"
	several = "two|one|three|four|five|seven"
	cities  = "london|manchester|leeds|glasgow|bristol|paris|dublin|cardiff|york|amsterdam|oxford|brighton|madrid|berlin"
)

func farewell() step {
	return step{"", 1, []string{"{reply} Is there anything else?", "{reply} Can I help with anything more?"}, []string{
		"no thank you", "{um}that is everything", "great thanks bye", "no i am all set",
	}}
}

func trains() *domain {
	return &domain{
		open: []string{"from", "to"},
		fillers: map[string]string{
			"from": cities, "to": cities, "day": days, "time": times, "party": several, "class": "standard|first|business|sleeper",
		},
		script: []step{
			{"", 1, []string{"Welcome to rail enquiries. Where would you like to go?"}, []string{
				"{um}i need a train to {to}", "a ticket from {from} to {to} please", "{um}are there trains to {to} {day}",
				"i am travelling from {from} {day}", "hi i have to get to {to} by {time}",
			}},
			{"from", 1, []string{"Where are you leaving from?"}, []string{"{um}{from}", "from {from}", "i will be leaving from {from}"}},
			{"to", 1, []string{"What is your destination?"}, []string{"{um}{to}", "to {to} please", "i am going to {to}"}},
			{"day", 0.9, []string{"When do you want to travel?"}, []string{"{um}{day}", "{day} at about {time}", "it has to be {day}"}},
			{"", 1, []string{"There is a train from {from} to {to} at {time}."}, []string{"{request}"}},
			{"", 0.6, []string{"{reply} Shall I book it?"}, []string{"yes {party} tickets please", "{um}book {party} seats in {class} class"}},
			{"class", -1, []string{"Which class?"}, []string{"{um}{class}", "{class} class is fine"}},
			farewell(),
		},
		requests: []request{
			{"how much is the fare|what is the price of a ticket", "The fare is 42 pounds."},
			{"what is the platform|can you tell me the platform number", "It leaves from platform 4."},
			{"how long is the journey|what is the arrival time", "It takes about two hours."},
		},
	}
}

func hotels() *domain {
	return &domain{
		open: []string{"city", "extra"},
		fillers: map[string]string{
			"city": cities, "day": days, "nights": several, "room": "double|single|twin|family|deluxe",
			"extra": "parking|breakfast|wifi|a pool|a gym|a balcony|air conditioning|a sauna",
		},
		script: []step{
			{"", 1, []string{"Reservations, good day. What can I do for you?"}, []string{
				"{um}i am after a hotel in {city}", "do you have a {room} room for {nights} nights", "we need somewhere to stay with {extra}",
				"{um}i would like a {room} room in {city} from {day}",
			}},
			{"city", 1, []string{"In which city?"}, []string{"{um}{city}", "in {city}", "somewhere near {city}"}},
			{"room", 0.8, []string{"What type of room do you need?"}, []string{"{um}a {room}", "a {room} room please"}},
			{"day", 0.9, []string{"When do you check in?"}, []string{"{um}{day}", "we arrive {day} and stay {nights} nights"}},
			{"extra", 0.5, []string{"Do you need any facilities?"}, []string{"it must have {extra}", "{um}{extra} would be nice", "not really"}},
			{"", 1, []string{"I have a {room} room in {city} for {nights} nights."}, []string{"{request}"}},
			{"", 0.3, []string{"{reply} Where shall I send the confirmation?"}, []string{"send it to guest@example.com", "text me on 07700 900123"}},
			farewell(),
		},
		requests: []request{
			{"what is the nightly rate|how much does it cost", "It is 95 pounds a night."},
			{"what is the star rating|can you tell me its rating", "It has four stars."},
			{"what is the cancellation policy|could i get the check out time", "You have until noon."},
		},
	}
}

func shop() *domain {
	return &domain{
		open: []string{"item", "brand"},
		fillers: map[string]string{
			"item":  "jacket|kettle|laptop|sofa|lamp|backpack|printer|mattress|bicycle|toaster|headphones|umbrella",
			"brand": "acme|northwind|contoso|globex|initech", "colour": "black|white|blue|red|green|grey|yellow",
			"fault": "broken|scratched|late|missing|too small|faulty", "day": days, "count": several,
		},
		script: []step{
			{"", 1, []string{"Thanks for calling customer care. What is it about?"}, []string{
				"{um}my {item} is {fault}", "i ordered a {colour} {item} and it is {fault}", "{um}i want to return the {item}",
				"it is about a {item} made by {brand}", "can i talk to somebody about my order",
			}},
			{"item", 1, []string{"Which product is it?"}, []string{"{um}a {item}", "the {colour} {item}", "it is the {item}"}},
			{"brand", 0.6, []string{"Do you know the brand?"}, []string{"{um}{brand}", "i think it is made by {brand}", "no idea sorry"}},
			{"fault", 0.9, []string{"What is wrong with it?"}, []string{"{um}it is {fault}", "it was {fault} when i checked"}},
			{"", 0.7, []string{"I can send another {item}. Which colour?"}, []string{"{um}{colour}", "{colour} please", "make it {count} in {colour}"}},
			{"", 1, []string{"That is arranged for {day}."}, []string{"{request}"}},
			farewell(),
		},
		requests: []request{
			{"what is the tracking number|can i have the reference", "I have sent it by text."},
			{"what is the delivery charge|how much is the postage", "Delivery is free."},
			{"how long is the warranty|can you tell me the warranty", "It lasts for two years."},
		},
	}
}

func clinic() *domain {
	return &domain{
		open: []string{"drug"},
		fillers: map[string]string{
			"doctor": "dentist|nurse|dermatologist|physiotherapist|optician|cardiologist", "day": days, "time": times,
			"symptom": "headache|cough|rash|fever|toothache|sore throat|bad back", "drug": "aspirin|ibuprofen|insulin|penicillin|paracetamol",
		},
		script: []step{
			{"", 1, []string{"You have reached the surgery. How may I help?"}, []string{
				"{um}i need to see a {doctor}", "can i get an appointment {day}", "{um}i have had a {symptom} all week", "i am running out of {drug}",
			}},
			{"symptom", 0.8, []string{"What is the trouble?"}, []string{"{um}a {symptom}", "i have got a {symptom}"}},
			{"drug", 0.6, []string{"Are you taking any medicine?"}, []string{"{um}just {drug}", "i am taking {drug}", "no nothing"}},
			{"day", 1, []string{"Which day suits you?"}, []string{"{um}{day}", "could you do {day}"}},
			{"", 0.8, []string{"And what time?"}, []string{"{um}{time}", "any time after {time}"}},
			{"", 0.7, []string{"The {doctor} can see you {day} at {time}."}, []string{"{request}"}},
			farewell(),
		},
		requests: []request{
			{"what is the fee|how much is the consultation", "There is no charge."},
			{"what is the postcode|can you give me the address", "We are at 3 Mill Lane."},
		},
	}
}
