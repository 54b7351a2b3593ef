package synthetic

func restaurants() *domain {
	return &domain{
		open: []string{"food"},
		fillers: map[string]string{
			"food": "italian|chinese|indian|thai|french|japanese|mexican|greek|korean|turkish|spanish|vietnamese|" +
				"lebanese|portuguese|ethiopian|moroccan|modern european|brazilian|persian|polish",
			"price": "cheap|expensive|moderate|affordable|inexpensive",
			"area":  "centre|north|south|east|west",
			"party": "two|four|three|six|five|eight|seven",
			"day":   "tomorrow|friday|saturday|tonight|sunday|next monday|thursday|tuesday",
			"time":  "7 pm|8 pm|6:30 pm|7:30 pm|noon|9 pm|half past six|1 pm",
			"name":  "Copper Kettle|Blue Lantern|Old Mill|Saffron House|Harbour Grill|Little Fig",
		},
		script: []step{
			{"", 1, []string{"Hello, this is the restaurant finder. How can I help?"}, []string{
				"{um}i want a {price} restaurant", "{um}i am looking for {food} food in the {area}", "is there any {food} place in town",
				"find me a {price} {food} restaurant", "{um}i need somewhere to eat in the {area} of town", "hello i would like {food} food",
				"a {price} place in the {area} please", "{um}can you recommend a restaurant",
			}},
			{"food", 1, []string{"What kind of food would you like?", "Which cuisine do you prefer?"}, []string{
				"{um}{food}", "{food} food please", "{um}how about {food}", "i would like {food} food",
			}},
			{"area", 0.8, []string{"Which area of town do you have in mind?"}, []string{
				"{um}the {area}", "in the {area} please", "{area} part of town", "somewhere in the {area}",
			}},
			{"price", 0.7, []string{"What price range are you looking for?"}, []string{
				"{um}{price}", "something {price} please", "a {price} one", "it should be {price}",
			}},
			{"", 1, []string{"{name} serves {food} food in the {area}, and is {price}."}, []string{"{request}"}},
			{"", 0.5, []string{"{reply}"}, []string{"{request}"}},
			{"", 0.5, []string{"{reply}"}, []string{
				"book a table for {party} people {day}", "{um}can i reserve a table for {party} people at {time}", "i would like to book a table",
			}},
			{"party", -1, []string{"For how many people?"}, []string{"{party} people", "{um}{party}", "there are {party} of us"}},
			{"day", -1, []string{"On which day?"}, []string{"{day}", "{um}{day} please"}},
			{"time", -1, []string{"At what time?"}, []string{"at {time}", "{um}{time}", "around {time} please"}},
			{"", -1, []string{"Your table is booked for {party} people at {time} {day}. Which number can we reach you on?"}, []string{
				"it is 01632 960123", "call me on zero one six three two nine six zero four five six",
			}},
			{"", 1, []string{"{reply} Anything else?"}, []string{"thank you goodbye", "no that is all thanks", "{um}thanks bye"}},
		},
		requests: []request{
			{"what is the address|can i have the address|could you give me their address", "The address is 12 Market Street."},
			{"what is the phone number|can i get their phone number|and the phone number please", "Their phone number is 01632 960789."},
			{"what are the opening hours|can you tell me their opening hours", "It is open daily from noon until late."},
		},
	}
}
