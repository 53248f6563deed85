-- A version-1 study database, never to be edited. Every clue and answer in it is synthetic.
BEGIN TRANSACTION;
CREATE TABLE studies (
	id INTEGER NOT NULL,
	name TEXT NOT NULL,
	design JSON NOT NULL,
	state TEXT NOT NULL,
	secret TEXT NOT NULL,
	judge_code TEXT NOT NULL,
	writer_code TEXT NOT NULL,
	notes JSON NOT NULL,
	scheduled INTEGER NOT NULL,
	deleted INTEGER NOT NULL,
	PRIMARY KEY (id),
	UNIQUE (name),
	UNIQUE (judge_code),
	UNIQUE (writer_code)
);
INSERT INTO "studies" VALUES(1,'paired','{"name": "paired", "format": "paired", "generators": ["centroid"], "people": true, "margin": 0.1, "trials": 20, "controls": 4, "checks": 1, "boards": 40, "cards": 12, "per_writer": 5, "same_number": true, "show_targets": true, "guesser": null, "min_seconds": 0, "consent": "This is a study of clues in the word game Codenames. It takes about ten minutes.\n\nWe store your answers, the time that each took and anything that you type, under a random id. They may be published in that form. We store no name, e-mail address or network address.\n\nTaking part is voluntary. You may stop at any time, and delete your answers from your own link. Clues that you wrote stay in the study once judging has begun, with no tie to you.", "instructions": "", "completion_code": "CC98BADF", "seed": 1, "synthetic": true}','open for judging','79938bda67d3a371d0fb7a869610d98da6412174fcf5820fc61f101cb319f060','9b703db5f69c7271','d831ea52e67e14c1','[]',2,0);
INSERT INTO "studies" VALUES(2,'game','{"name": "game", "format": "game", "generators": ["centroid"], "people": true, "margin": 0.1, "trials": 5, "controls": 0, "checks": 0, "boards": 20, "cards": 12, "per_writer": 1, "same_number": true, "show_targets": true, "guesser": "wordnet", "min_seconds": 0, "consent": "This is a study of clues in the word game Codenames. It takes about ten minutes.\n\nWe store your answers, the time that each took and anything that you type, under a random id. They may be published in that form. We store no name, e-mail address or network address.\n\nTaking part is voluntary. You may stop at any time, and delete your answers from your own link. Clues that you wrote stay in the study once judging has begun, with no tie to you.", "instructions": "", "completion_code": "6B5AA020", "seed": 1, "synthetic": true}','open for judging','62867b772940dd958c0379fed6ad9a16e94ace512b4c4922833c6d363e529b70','8756d929b475068f','36c5a74946458ee8','["The guesser wordnet and the generator centroid were built in part from the same source, which may help that generator''s team. The hub guesser shares none."]',1,0);
CREATE TABLE study_entries (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	study_id INTEGER NOT NULL,
	board TEXT NOT NULL,
	alias TEXT,
	digest TEXT,
	done BOOLEAN NOT NULL,
	revision INTEGER NOT NULL,
	content JSON NOT NULL,
	UNIQUE (study_id, digest),
	FOREIGN KEY(study_id) REFERENCES studies (id)
);
INSERT INTO "study_entries" VALUES(1,1,'b0',NULL,'34d917c7f2ac98269a6df92332b4633b4f38b33d2e4ee403948cfa116d636f62',1,0,'{"board": "b0", "position": "1;classic;joint:r,valve:b,litter:b,blast:r,feather:r,pinch:n,pack:a,launch:b,fountain:n,order:b,hip:b,ring:r", "team": "blue", "clue": ["Zqbax", 2, ["litter", "valve"]], "giver": "human", "history": []}');
INSERT INTO "study_entries" VALUES(2,1,'b1',NULL,'034d387fa5b047c5507cb5940516110d7b81cdc860ce2b4175012da2cff6a1ef',1,0,'{"board": "b1", "position": "1;classic;cocktail:n,ray:r,vessel:n,bridge:b,fan:b,circuit:a,passage:b,vault:r,mine:r,nut:b,slide:r,jacket:b", "team": "blue", "clue": ["Zqbex", 2, ["fan", "bridge"]], "giver": "human", "history": []}');
INSERT INTO "study_entries" VALUES(3,1,'b2',NULL,'678c287627ba5cba38da8a42ac6b4846e9dfc945e3f994d8dbc999b88575d3e6',1,0,'{"board": "b2", "position": "1;classic;box:b,capsule:r,cannon:b,hitch:b,cradle:a,temple:b,spirit:b,franchise:r,element:r,scoop:n,dial:n,blade:r", "team": "blue", "clue": ["Zqbix", 2, ["cannon", "box"]], "giver": "human", "history": []}');
INSERT INTO "study_entries" VALUES(4,2,'board-1','21ef40c266eaf4e89407c5403e7f402fadfe15af6cca33356517d66cc8ba1e9b',NULL,1,3,'{"board": "board-1", "game": {"version": 1, "boards": [{"version": 1, "variant": "classic", "cards": [{"word": "reserve", "role": "neutral"}, {"word": "vein", "role": "blue"}, {"word": "fortune", "role": "blue"}, {"word": "blade", "role": "neutral"}, {"word": "stand", "role": "assassin"}, {"word": "class", "role": "blue"}, {"word": "stitch", "role": "red"}, {"word": "base", "role": "red"}, {"word": "slope", "role": "blue"}, {"word": "whip", "role": "blue"}, {"word": "shade", "role": "red"}, {"word": "act", "role": "red"}]}], "first": "blue", "two_word_names": false, "moves": [["clue", "Zqbax", 1], ["guess", "reserve", "blue"], ["clue", "beige", 2], ["guess", "shade", "red"], ["guess", "fortune", "red"], ["clue", "Zqbex", 1], ["guess", "vein", "blue"], ["end"], ["clue", "sew", 1], ["guess", "blade", "red"], ["clue", "Zqbix", 1], ["guess", "stand", "blue"]]}, "team": "blue", "generator": "centroid", "signature": "centroid|vectors:lexicon-draft|metric:cosine|lexicon:draft|version:1.0.0"}');
CREATE TABLE study_items (
	id INTEGER NOT NULL,
	study_id INTEGER NOT NULL,
	content JSON NOT NULL,
	PRIMARY KEY (id),
	FOREIGN KEY(study_id) REFERENCES studies (id)
);
INSERT INTO "study_items" VALUES(1,1,'{"board": "b0", "sources": ["centroid", "human"], "signatures": ["centroid|vectors:lexicon-draft|metric:cosine|lexicon:draft|version:1.0.0", "human"], "position": "1;classic;joint:r,valve:b,litter:b,blast:r,feather:r,pinch:n,pack:a,launch:b,fountain:n,order:b,hip:b,ring:r", "team": "blue", "clues": [["ship", 2, ["launch", "order"]], ["Zqbax", 2, ["litter", "valve"]]], "turns": [], "kind": "trial"}');
INSERT INTO "study_items" VALUES(2,1,'{"board": "b0", "sources": ["control", "human"], "signatures": ["codebook|codebook:dictionary|codes:1|version:1.0.0", "human"], "position": "1;classic;joint:r,valve:b,litter:b,blast:r,feather:r,pinch:n,pack:a,launch:b,fountain:n,order:b,hip:b,ring:r", "team": "blue", "clues": [["things", 2, ["valve", "litter"]], ["Zqbax", 2, ["litter", "valve"]]], "turns": [], "kind": "trial"}');
INSERT INTO "study_items" VALUES(3,1,'{"board": "b2", "sources": ["centroid", "human"], "signatures": ["centroid|vectors:lexicon-draft|metric:cosine|lexicon:draft|version:1.0.0", "human"], "position": "1;classic;box:b,capsule:r,cannon:b,hitch:b,cradle:a,temple:b,spirit:b,franchise:r,element:r,scoop:n,dial:n,blade:r", "team": "blue", "clues": [["sacred", 2, ["temple", "spirit"]], ["Zqbix", 2, ["cannon", "box"]]], "turns": [], "kind": "trial"}');
INSERT INTO "study_items" VALUES(4,1,'{"board": "b2", "sources": ["control", "human"], "signatures": ["codebook|codebook:dictionary|codes:1|version:1.0.0", "human"], "position": "1;classic;box:b,capsule:r,cannon:b,hitch:b,cradle:a,temple:b,spirit:b,franchise:r,element:r,scoop:n,dial:n,blade:r", "team": "blue", "clues": [["little", 2, ["box", "cannon"]], ["Zqbix", 2, ["cannon", "box"]]], "turns": [], "kind": "trial"}');
INSERT INTO "study_items" VALUES(5,1,'{"board": "b1", "sources": ["centroid", "human"], "signatures": ["centroid|vectors:lexicon-draft|metric:cosine|lexicon:draft|version:1.0.0", "human"], "position": "1;classic;cocktail:n,ray:r,vessel:n,bridge:b,fan:b,circuit:a,passage:b,vault:r,mine:r,nut:b,slide:r,jacket:b", "team": "blue", "clues": [["crossing", 2, ["bridge", "passage"]], ["Zqbex", 2, ["fan", "bridge"]]], "turns": [], "kind": "trial"}');
INSERT INTO "study_items" VALUES(6,1,'{"board": "b1", "sources": ["control", "human"], "signatures": ["codebook|codebook:dictionary|codes:1|version:1.0.0", "human"], "position": "1;classic;cocktail:n,ray:r,vessel:n,bridge:b,fan:b,circuit:a,passage:b,vault:r,mine:r,nut:b,slide:r,jacket:b", "team": "blue", "clues": [["team", 2, ["bridge", "fan"]], ["Zqbex", 2, ["fan", "bridge"]]], "turns": [], "kind": "trial"}');
INSERT INTO "study_items" VALUES(7,1,'{"board": "board-41", "sources": ["association", "association"], "signatures": ["AssociationGenerator|version:1.0.0", "AssociationGenerator|version:1.0.0"], "position": "1;classic;stud:r,cape:r,guide:b,spade:r,latch:b,flock:n,scoop:b,kite:b,medium:b,monitor:a,mule:r,bulb:n", "team": "blue", "clues": [["snag", 2, ["scoop", "latch"]], ["mashed", 2, ["scoop", "medium"]]], "turns": [], "kind": "practice"}');
INSERT INTO "study_items" VALUES(8,1,'{"board": "board-42", "sources": ["association", "association"], "signatures": ["AssociationGenerator|version:1.0.0", "AssociationGenerator|version:1.0.0"], "position": "1;classic;launch:b,goal:b,round:a,ticket:r,organ:b,orbit:n,drive:r,diet:n,court:b,firm:r,sage:r,reserve:b", "team": "blue", "clues": [["aims", 2, ["launch", "goal"]], ["milestone", 2, ["launch", "goal"]]], "turns": [], "kind": "attention check"}');
INSERT INTO "study_items" VALUES(9,2,'{"board": "board-1", "sources": ["centroid", "human"], "signatures": ["centroid|vectors:lexicon-draft|metric:cosine|lexicon:draft|version:1.0.0", "human"], "position": "1;classic;reserve:n,vein:b,fortune:b,blade:n,stand:a,class:b,stitch:r,base:r,slope:b,whip:b,shade:r,act:r", "team": "red", "clues": [], "turns": [{"team": "blue", "clue": "Zqbax", "number": 1, "guesses": ["reserve"]}, {"team": "red", "clue": "beige", "number": 2, "guesses": ["shade", "fortune"]}, {"team": "blue", "clue": "Zqbex", "number": 1, "guesses": ["vein"]}, {"team": "red", "clue": "sew", "number": 1, "guesses": ["blade"]}, {"team": "blue", "clue": "Zqbix", "number": 1, "guesses": ["stand"]}], "kind": "trial"}');
INSERT INTO "study_items" VALUES(10,2,'{"board": "board-21", "sources": ["association", "association"], "signatures": ["AssociationGenerator|version:1.0.0", "AssociationGenerator|version:1.0.0"], "position": "1;classic;title:r,chain:b,cabin:n,keyboard:r,staff:a,crook:r,vault:b,roast:b,platform:n,web:r,dip:b,shock:b", "team": "blue", "clues": [], "turns": [{"team": "blue", "clue": "fries", "number": 2, "guesses": ["roast", "web"]}, {"team": "red", "clue": "text", "number": 2, "guesses": ["title", "platform"]}, {"team": "blue", "clue": "spike", "number": 2, "guesses": ["keyboard"]}, {"team": "red", "clue": "criminal", "number": 1, "guesses": ["crook"]}], "kind": "practice"}');
CREATE TABLE study_participants (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	study_id INTEGER NOT NULL,
	token_hash TEXT NOT NULL,
	alias TEXT,
	writer BOOLEAN NOT NULL,
	consented_at DOUBLE NOT NULL,
	started_at DOUBLE,
	FOREIGN KEY(study_id) REFERENCES studies (id),
	UNIQUE (token_hash)
);
INSERT INTO "study_participants" VALUES(1,1,'3b11b66fa1c078566145526ff8b80cac262b399bd4ac9764731e6807929abddf',NULL,0,1.79820063397408223156e+09,1.7982006339921994209e+09);
INSERT INTO "study_participants" VALUES(2,1,'f7c3868eaa6d9dd7600535276c934eaa8bec3cb2f4b631a9a0d806b2d1450300',NULL,0,1798200634.04821,1.79820063405687808992e+09);
INSERT INTO "study_participants" VALUES(3,2,'b93006774cbdd4b299389a03ac3d88c3a76b460d538795bc12718011a909fba5','21ef40c266eaf4e89407c5403e7f402fadfe15af6cca33356517d66cc8ba1e9b',1,1.79820063431371355059e+09,NULL);
INSERT INTO "study_participants" VALUES(4,2,'05343e9845302eb730fa9d18ac7b28d5e509893daf1eb76ede8d6e82d47b2da9',NULL,0,1.79820063451736044885e+09,1.79820063453115057947e+09);
CREATE TABLE study_settings (
	name TEXT NOT NULL,
	value TEXT NOT NULL,
	PRIMARY KEY (name)
);
INSERT INTO "study_settings" VALUES('version','1');
INSERT INTO "study_settings" VALUES('passphrase','scrypt$16384$8$5$225902f3bc44365f91bce613dbbd3af1$5bdfa8ad4d2994b647ef67c953f4a3cafeacdd284b16f7b0f2ff602c8c5cd8b8a0586e715253f507ae79e8ebd9d0ddb0f803bc004db831fec8df157435321566');
CREATE TABLE study_trials (
	participant_id INTEGER NOT NULL,
	position INTEGER NOT NULL,
	item_id INTEGER NOT NULL,
	flipped BOOLEAN NOT NULL,
	shown_at DOUBLE,
	answered_at DOUBLE,
	answer JSON,
	PRIMARY KEY (participant_id, position),
	FOREIGN KEY(participant_id) REFERENCES study_participants (id) ON DELETE CASCADE,
	FOREIGN KEY(item_id) REFERENCES study_items (id)
);
INSERT INTO "study_trials" VALUES(1,0,7,0,1.79820063400601601604e+09,1.79820063401205706594e+09,'{"choice": 1, "confidence": 3, "reason": "", "picks": []}');
INSERT INTO "study_trials" VALUES(1,1,3,0,1.79820063402002358436e+09,1.79820063402343440061e+09,'{"choice": 1, "confidence": 3, "reason": "", "picks": []}');
INSERT INTO "study_trials" VALUES(1,2,5,1,1.79820063402788567546e+09,1.79820063403145933146e+09,'{"choice": 0, "confidence": 3, "reason": "", "picks": []}');
INSERT INTO "study_trials" VALUES(1,3,2,1,1.79820063403583741182e+09,1.7982006340395262241e+09,'{"choice": 0, "confidence": 3, "reason": "", "picks": []}');
INSERT INTO "study_trials" VALUES(1,4,8,0,1.7982006340438508987e+09,1.7982006340454535484e+09,'{"choice": 0, "confidence": 3, "reason": "", "picks": []}');
INSERT INTO "study_trials" VALUES(2,0,7,0,1.79820063406344270704e+09,1.79820063406751251217e+09,'{"choice": 0, "confidence": 3, "reason": "", "picks": []}');
INSERT INTO "study_trials" VALUES(2,1,1,1,1.7982006340718531608e+09,1.79820063407541775703e+09,'{"choice": 0, "confidence": 3, "reason": "", "picks": []}');
INSERT INTO "study_trials" VALUES(2,2,5,0,NULL,NULL,NULL);
INSERT INTO "study_trials" VALUES(2,3,4,0,NULL,NULL,NULL);
INSERT INTO "study_trials" VALUES(2,4,8,0,NULL,NULL,NULL);
INSERT INTO "study_trials" VALUES(4,0,10,0,1.79820063454134106638e+09,1.79820063454651427265e+09,'{"choice": 0, "confidence": 3, "reason": "", "picks": []}');
INSERT INTO "study_trials" VALUES(4,1,9,1,1.79820063455648183827e+09,1.79820063455950307843e+09,'{"choice": 1, "confidence": 3, "reason": "", "picks": []}');
CREATE INDEX ix_study_participants_study_id ON study_participants (study_id);
CREATE INDEX ix_study_items_study_id ON study_items (study_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('study_entries',4);
INSERT INTO "sqlite_sequence" VALUES('study_participants',4);
COMMIT;
