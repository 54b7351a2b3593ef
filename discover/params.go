package discover

// Params holds every weight and threshold that was tuned.
type Params struct {
	KnownEase   float64
	AskScale    float64
	AskDoubt    float64
	Answered    float64
	Bound       float64
	Attached    float64
	DialogBase  float64
	RareWord    float64
	PhraseGlue  float64
	LinkedGlue  float64
	PhraseDoubt float64

	First, Later  Blend
	ContextDoubt  float64
	RareTerm      float64
	SortRounds    float64
	SortSmoothing float64
	SortContext   float64
	SortMeaning   float64
	SortUnknown   float64
	SortFloor     float64
	SortSystem    float64
	SortPrompt    float64
	SortForm      float64

	Clash     float64
	SameUnit  float64
	RolePairs float64
	RoleShare float64

	Askable    float64
	AskedAlone float64
	AskMeaning float64
	Specific   float64

	Rival, Temper float64

	Calls, Traffic, Variety, Echo, Typed, Names, Verbs, Units, Hurdle, AskRate, AskAnswer, AskHurdle float64
}

// Defaults gives the one set of parameters that serves every corpus.
func Defaults() Params {
	return Params{
		KnownEase:  0.6,
		AskScale:   0.4,
		AskDoubt:   2,
		Answered:   0.5,
		Bound:      0.8,
		Attached:   0.75,
		DialogBase: 0.3,
		RareWord:   4, PhraseGlue: 0.45, LinkedGlue: 0.6, PhraseDoubt: 1.2,
		First:        Blend{Caller: 1.6, Form: 0.25, System: 0.1, Prompt: 0.05, Pooling: 0.2, Together: 0.4, Alike: 0.48},
		Later:        Blend{MeaningDoubt: 0, Caller: 1.4, Form: 0.25, System: 0.2, Prompt: 0.05, Pooling: 1, Together: 0.6, Alike: 0.48},
		ContextDoubt: 5,
		RareTerm:     10, SortRounds: 2, SortSmoothing: 5, SortContext: 0.3, SortMeaning: 15, SortUnknown: 0.27, SortFloor: 8,
		SortSystem: 0.5, SortPrompt: 0.5, SortForm: 0.5,
		Clash: 0.3, SameUnit: 0.5, RolePairs: 0.04, RoleShare: 0.1,
		Askable: 0.15, AskedAlone: 0.35, AskMeaning: 0.7, Specific: 0.3,
		Rival: 0.2, Temper: 0.5,
		Calls: 2, Traffic: 1.3, Variety: 4, Echo: 3, Typed: 2.5, Names: 0.7, Verbs: 4, Units: 2, Hurdle: 4.5, AskRate: 1.2, AskAnswer: 0.3, AskHurdle: 0.7,
	}
}

// A Blend says how one round of clustering weighs its evidence. The vectors have weight 1.
type Blend struct {
	MeaningDoubt, Caller, Form, System, Prompt, Pooling, Together, Alike float64
}
