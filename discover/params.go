package discover

// Params holds every weight and threshold that was tuned. One set serves all corpora.
type Params struct {
	// Phrases. Lower glue finds more values whole, and joins more values to their carrier words.
	Glue       float64 // how well two neighbours must predict each other, as a geometric mean
	LinkedGlue float64 // the same across a linking word or after a verb
	RareWord   float64 // a word said fewer times than this joins other rare words
	MinorWord  float64 // a noun in a smaller share of turns than this joins a rare word
	Attached   float64 // a class that is this often beside one other class is a part of its values

	// Clustering: first of lexemes, and then of whole classes.
	Seeding     Seeding
	Merging     Merging
	Title       float64 // how much of a name's meaning its ordinary words give up to "a title"
	FrameWeight float64 // of a lexeme's frame, where its commonest dictionary sense has 1

	Sorting Sorting

	// Counts. Higher Clash and lower SameUnit merge more units into one slot.
	Clash    float64 // units are one if calls give them different values this seldom, against chance
	SameUnit float64 // or if their meanings, or the system's words for them, are this alike

	// Roles: of a class of values, and then within one role or of a request, where pairs are rarer.
	Roles, FinerRoles Splitting
	Journey           float64 // the share of times that follow "leave", and "arrive", where there are no pairs

	// Requests. Lower values find more ways of asking, and more that are none.
	Askable  float64 // the share of a word's uses that must be what a question is about
	Answered float64 // how surely a request's answer must follow a new way of asking for it
	Specific float64 // how far the answers to a new request must stand out, in nats

	// Rival is the share of belief in an n-best list that a value needs if the best hypothesis lacks it.
	Rival float64

	Rank Rank
}

// Seeding weighs the evidence that two lexemes are of one class. The vectors have weight 1.
type Seeding struct {
	Caller float64 // the words around a value
	Form   float64 // its shape, its frame and what the dictionary says that it is
	System float64 // the words around it when the system says it
	Prompt float64 // the prompts that it answers

	Pooling  float64 // 0 compares clusters by their mean pair of members, and 1 by their centres
	Together float64 // the cost of being said together, as values of one slot are not
	Large    float64 // the cost of a difference in meaning between two long lists
	Alike    float64 // clusters join above this; lower lumps, and higher splits
}

// Merging weighs the clues that two classes are one slot, in log odds. merge.go defines each.
type Merging struct {
	Doubt float64 // what the clues must outweigh; lower lumps, and higher splits

	// For a merger:
	Caller, Form, System, Prompt float64 // the mentions of each would pass for the other's, in that view
	Meaning, Names               float64 // their vectors are alike, which counts again between names
	Lists                        float64 // two long lists are as like each other as each is like itself
	Adjacent                     float64 // one stands right before the other, as parts of one value do
	Begun                        float64 // values of one begin with values of the other

	// Against it:
	InTurn, InCall float64 // they are said together
	Echo           float64 // the system repeats one and not the other
	Adjectives     float64 // one is adjectives and the other is not
	Carrier        float64 // one is mostly a single, very common word
}

// Sorting weighs the evidence that puts a rare or unseen value in a class.
type Sorting struct {
	Rare    float64 // a lexeme said fewer times than this may leave its cluster
	Context float64 // the weight of naive Bayes over its views
	Meaning float64 // the weight of its cosine with the class's centre
	Beside  float64 // the cost of standing next to the class's values
	Floor   float64 // below this it is no value; higher is more precise and misses more
}

// Splitting is the proof that divides mentions into two roles. Lower values divide more.
type Splitting struct {
	Pairs float64 // sentences with two values, for each mention
	Clean float64 // the share of those whose values the cues put in different roles
	Share float64 // of mentions, that the smaller role must have
}

// Rank weighs the terms of a slot's score, which rank.go defines. A slot is real if they sum to more than 0.
type Rank struct {
	Calls, Traffic, Variety, Repeated, Typed, Modifies, Verbs, Units, Hurdle float64

	// A request has terms of its own.
	AskedCalls, AskedTraffic, AskedFor, Answers, AskedHurdle float64
}

// Defaults gives the parameters that slotd uses.
func Defaults() Params {
	return Params{
		Glue: 0.45, LinkedGlue: 0.6, RareWord: 4, MinorWord: 0.04, Attached: 0.75,

		Seeding: Seeding{Caller: 1.6, Form: 0.25, System: 0.1, Prompt: 0.05, Pooling: 0.2, Together: 0.4, Large: 0.5, Alike: 0.48},
		Merging: Merging{
			Doubt: 0.95, Caller: 3.2, Form: 0.4, System: 5.3, Prompt: 3, Meaning: 1.8, Names: 2.2, Lists: 1, Adjacent: 2, Begun: 5,
			InTurn: 3.5, InCall: 3, Echo: 7, Adjectives: 1.6, Carrier: 2,
		},
		Title: 0.35, FrameWeight: 0.5,

		Sorting: Sorting{Rare: 10, Context: 0.3, Meaning: 15, Beside: 6, Floor: 8.5},

		Clash: 0.3, SameUnit: 0.5,
		Roles:      Splitting{Pairs: 0.12, Clean: 0.9, Share: 0.07},
		FinerRoles: Splitting{Pairs: 0.035, Clean: 0.8, Share: 0.05},
		Journey:    0.15,
		Askable:    0.15, Answered: 0.5, Specific: 0.3,
		Rival: 0.25,

		Rank: Rank{
			Calls: 2, Traffic: 1.3, Variety: 4, Repeated: 3, Typed: 2.5, Modifies: 1.5, Verbs: 4, Units: 3.5, Hurdle: 4.6,
			AskedCalls: 1.2, AskedTraffic: 0.5, AskedFor: 1.2, Answers: 0.3, AskedHurdle: 0.9,
		},
	}
}
