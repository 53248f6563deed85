-- Every clue and answer in this database is synthetic.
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
INSERT INTO "studies" VALUES(1,'single','{"name": "single", "format": "single", "generators": ["association:style=bold"], "people": true, "margin": 0.1, "trials": 3, "controls": 1, "checks": 1, "boards": 4, "cards": 12, "per_writer": 5, "same_number": true, "show_targets": true, "guesser": null, "min_seconds": 0.0, "consent": "This is a study of clues in the word game Codenames. It takes about ten minutes.\n\nWe store your answers, the time that each took and anything that you type, under a random id. They may be published in that form. We store no name, e-mail address or network address.\n\nTaking part is voluntary. You may stop at any time, and delete your answers from your own link. Clues that you wrote stay in the study once judging has begun, with no tie to you.", "instructions": "", "completion_code": "C0DE", "seed": 1, "synthetic": true}','closed','097ac4a84c9f962fe4b8536b6a9d9a3ca73124c4969ea86189a4312acdc44b2f','8ef797027b3910c5','69e59517d1dff430','["Left out 2: boards past the study''s limit of 4."]',3,0);
INSERT INTO "studies" VALUES(2,'guessing','{"name": "guessing", "format": "guessing", "generators": ["association:style=bold"], "people": true, "margin": 0.1, "trials": 3, "controls": 1, "checks": 1, "boards": 4, "cards": 12, "per_writer": 5, "same_number": true, "show_targets": true, "guesser": null, "min_seconds": 0.0, "consent": "This is a study of clues in the word game Codenames. It takes about ten minutes.\n\nWe store your answers, the time that each took and anything that you type, under a random id. They may be published in that form. We store no name, e-mail address or network address.\n\nTaking part is voluntary. You may stop at any time, and delete your answers from your own link. Clues that you wrote stay in the study once judging has begun, with no tie to you.", "instructions": "", "completion_code": "C0DE", "seed": 1, "synthetic": true}','open for judging','67fa57a3d9ce2ff9fdba363ded2804b56092f826f853010f51399e82761d157d','98a2fc5526ed26cc','86522a81cc5ec66c','["Left out 2: boards past the study''s limit of 4."]',3,0);
INSERT INTO "studies" VALUES(3,'writing','{"name": "writing", "format": "paired", "generators": ["centroid"], "people": true, "margin": 0.1, "trials": 3, "controls": 1, "checks": 1, "boards": 4, "cards": 12, "per_writer": 1, "same_number": true, "show_targets": true, "guesser": null, "min_seconds": 0.0, "consent": "This is a study of clues in the word game Codenames. It takes about ten minutes.\n\nWe store your answers, the time that each took and anything that you type, under a random id. They may be published in that form. We store no name, e-mail address or network address.\n\nTaking part is voluntary. You may stop at any time, and delete your answers from your own link. Clues that you wrote stay in the study once judging has begun, with no tie to you.", "instructions": "", "completion_code": "C0DE", "seed": 1, "synthetic": true}','collecting clues','a7ab74b34046d212668d419e3b7f80dba99130aac37484b493dd8bfdd453207d','a102015000267539','c14e8288329493c8','[]',0,0);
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
INSERT INTO "study_entries" VALUES(1,1,'b0','d4a6c820c4c5d2e16c533fa64120b9223c28a90f0ba182bf4c93d3a632d403e7','a29622fbb90cf4b0efb449027568a64dc0bfd3f8f7c8278b99a20a6421d2e1b6',1,0,'{"board": "b0", "position": "1;classic;joint:r,valve:b,litter:b,blast:r,feather:r,pinch:n,pack:a,launch:b,fountain:n,order:b,hip:b,ring:r", "team": "blue", "clue": ["animal", 2, ["litter", "valve"]], "giver": "human", "history": []}');
INSERT INTO "study_entries" VALUES(2,1,'b1','d4a6c820c4c5d2e16c533fa64120b9223c28a90f0ba182bf4c93d3a632d403e7','38d9a87952eaa2c3092cd818ed8afe974fe86aa99cda326958c57a1e268fb838',1,0,'{"board": "b1", "position": "1;classic;cocktail:n,ray:r,vessel:n,bridge:b,fan:b,circuit:a,passage:b,vault:r,mine:r,nut:b,slide:r,jacket:b", "team": "blue", "clue": ["water", 2, ["fan", "bridge"]], "giver": "human", "history": []}');
INSERT INTO "study_entries" VALUES(3,1,'b2','d4a6c820c4c5d2e16c533fa64120b9223c28a90f0ba182bf4c93d3a632d403e7','53c87adac6a41cf0e45e8025435de3d92a0532cb4b22e87895728d80d0d17f48',1,0,'{"board": "b2", "position": "1;classic;box:b,capsule:r,cannon:b,hitch:b,cradle:a,temple:b,spirit:b,franchise:r,element:r,scoop:n,dial:n,blade:r", "team": "blue", "clue": ["metal", 2, ["cannon", "box"]], "giver": "human", "history": []}');
INSERT INTO "study_entries" VALUES(4,1,'b3','d4a6c820c4c5d2e16c533fa64120b9223c28a90f0ba182bf4c93d3a632d403e7','67bb3e340a843dcd79d4015deb0ec3e4601da76dd65f79acbba5a2cf96887557',1,0,'{"board": "b3", "position": "1;classic;drift:b,round:b,pump:b,coat:r,icon:n,scale:r,operation:n,set:r,rib:a,broadcast:b,scoop:r,arrow:b", "team": "blue", "clue": ["music", 2, ["round", "drift"]], "giver": "human", "history": []}');
INSERT INTO "study_entries" VALUES(5,1,'b4','d4a6c820c4c5d2e16c533fa64120b9223c28a90f0ba182bf4c93d3a632d403e7','851113be43bb7681d4b770cbef9bc58552450a823bdc89404e4f498251fdc8ed',1,0,'{"board": "b4", "position": "1;classic;dribble:r,fountain:n,chamber:b,swallow:r,kite:n,organ:b,cork:b,capsule:r,buckle:a,bar:r,lap:b,quiver:b", "team": "blue", "clue": ["travel", 2, ["organ", "chamber"]], "giver": "human", "history": []}');
INSERT INTO "study_entries" VALUES(6,1,'b5','d4a6c820c4c5d2e16c533fa64120b9223c28a90f0ba182bf4c93d3a632d403e7','3f0050bbd7d6c1975b84e38eb4797bc67a7a68d15b1ee87f0f5a7a41d77142d4',1,0,'{"board": "b5", "position": "1;classic;sentence:r,fan:n,thread:a,hip:n,stand:b,terminal:b,slide:r,pot:b,batter:r,navy:r,yard:b,edge:b", "team": "blue", "clue": ["house", 2, ["terminal", "stand"]], "giver": "human", "history": []}');
INSERT INTO "study_entries" VALUES(7,2,'b0','02c781289866a4b6dc488d4fb1613c59a37da07e4880979df8160c553986e500','a29622fbb90cf4b0efb449027568a64dc0bfd3f8f7c8278b99a20a6421d2e1b6',1,0,'{"board": "b0", "position": "1;classic;joint:r,valve:b,litter:b,blast:r,feather:r,pinch:n,pack:a,launch:b,fountain:n,order:b,hip:b,ring:r", "team": "blue", "clue": ["animal", 2, ["litter", "valve"]], "giver": "human", "history": []}');
INSERT INTO "study_entries" VALUES(8,2,'b1','02c781289866a4b6dc488d4fb1613c59a37da07e4880979df8160c553986e500','38d9a87952eaa2c3092cd818ed8afe974fe86aa99cda326958c57a1e268fb838',1,0,'{"board": "b1", "position": "1;classic;cocktail:n,ray:r,vessel:n,bridge:b,fan:b,circuit:a,passage:b,vault:r,mine:r,nut:b,slide:r,jacket:b", "team": "blue", "clue": ["water", 2, ["fan", "bridge"]], "giver": "human", "history": []}');
INSERT INTO "study_entries" VALUES(9,2,'b2','02c781289866a4b6dc488d4fb1613c59a37da07e4880979df8160c553986e500','53c87adac6a41cf0e45e8025435de3d92a0532cb4b22e87895728d80d0d17f48',1,0,'{"board": "b2", "position": "1;classic;box:b,capsule:r,cannon:b,hitch:b,cradle:a,temple:b,spirit:b,franchise:r,element:r,scoop:n,dial:n,blade:r", "team": "blue", "clue": ["metal", 2, ["cannon", "box"]], "giver": "human", "history": []}');
INSERT INTO "study_entries" VALUES(10,2,'b3','02c781289866a4b6dc488d4fb1613c59a37da07e4880979df8160c553986e500','67bb3e340a843dcd79d4015deb0ec3e4601da76dd65f79acbba5a2cf96887557',1,0,'{"board": "b3", "position": "1;classic;drift:b,round:b,pump:b,coat:r,icon:n,scale:r,operation:n,set:r,rib:a,broadcast:b,scoop:r,arrow:b", "team": "blue", "clue": ["music", 2, ["round", "drift"]], "giver": "human", "history": []}');
INSERT INTO "study_entries" VALUES(11,2,'b4','02c781289866a4b6dc488d4fb1613c59a37da07e4880979df8160c553986e500','851113be43bb7681d4b770cbef9bc58552450a823bdc89404e4f498251fdc8ed',1,0,'{"board": "b4", "position": "1;classic;dribble:r,fountain:n,chamber:b,swallow:r,kite:n,organ:b,cork:b,capsule:r,buckle:a,bar:r,lap:b,quiver:b", "team": "blue", "clue": ["travel", 2, ["organ", "chamber"]], "giver": "human", "history": []}');
INSERT INTO "study_entries" VALUES(12,2,'b5','02c781289866a4b6dc488d4fb1613c59a37da07e4880979df8160c553986e500','3f0050bbd7d6c1975b84e38eb4797bc67a7a68d15b1ee87f0f5a7a41d77142d4',1,0,'{"board": "b5", "position": "1;classic;sentence:r,fan:n,thread:a,hip:n,stand:b,terminal:b,slide:r,pot:b,batter:r,navy:r,yard:b,edge:b", "team": "blue", "clue": ["house", 2, ["terminal", "stand"]], "giver": "human", "history": []}');
INSERT INTO "study_entries" VALUES(13,3,'b0','e57911eb23ab53b90e8423289b77fd858513a5f5ebfe91ebd1b19acdfb455334','a29622fbb90cf4b0efb449027568a64dc0bfd3f8f7c8278b99a20a6421d2e1b6',1,0,'{"board": "b0", "position": "1;classic;joint:r,valve:b,litter:b,blast:r,feather:r,pinch:n,pack:a,launch:b,fountain:n,order:b,hip:b,ring:r", "team": "blue", "clue": ["animal", 2, ["litter", "valve"]], "giver": "human", "history": []}');
INSERT INTO "study_entries" VALUES(14,3,'b1','e57911eb23ab53b90e8423289b77fd858513a5f5ebfe91ebd1b19acdfb455334','38d9a87952eaa2c3092cd818ed8afe974fe86aa99cda326958c57a1e268fb838',1,0,'{"board": "b1", "position": "1;classic;cocktail:n,ray:r,vessel:n,bridge:b,fan:b,circuit:a,passage:b,vault:r,mine:r,nut:b,slide:r,jacket:b", "team": "blue", "clue": ["water", 2, ["fan", "bridge"]], "giver": "human", "history": []}');
INSERT INTO "study_entries" VALUES(15,3,'b2','e57911eb23ab53b90e8423289b77fd858513a5f5ebfe91ebd1b19acdfb455334','53c87adac6a41cf0e45e8025435de3d92a0532cb4b22e87895728d80d0d17f48',1,0,'{"board": "b2", "position": "1;classic;box:b,capsule:r,cannon:b,hitch:b,cradle:a,temple:b,spirit:b,franchise:r,element:r,scoop:n,dial:n,blade:r", "team": "blue", "clue": ["metal", 2, ["cannon", "box"]], "giver": "human", "history": []}');
INSERT INTO "study_entries" VALUES(16,3,'b3','e57911eb23ab53b90e8423289b77fd858513a5f5ebfe91ebd1b19acdfb455334','67bb3e340a843dcd79d4015deb0ec3e4601da76dd65f79acbba5a2cf96887557',1,0,'{"board": "b3", "position": "1;classic;drift:b,round:b,pump:b,coat:r,icon:n,scale:r,operation:n,set:r,rib:a,broadcast:b,scoop:r,arrow:b", "team": "blue", "clue": ["music", 2, ["round", "drift"]], "giver": "human", "history": []}');
INSERT INTO "study_entries" VALUES(17,3,'b4','e57911eb23ab53b90e8423289b77fd858513a5f5ebfe91ebd1b19acdfb455334','851113be43bb7681d4b770cbef9bc58552450a823bdc89404e4f498251fdc8ed',1,0,'{"board": "b4", "position": "1;classic;dribble:r,fountain:n,chamber:b,swallow:r,kite:n,organ:b,cork:b,capsule:r,buckle:a,bar:r,lap:b,quiver:b", "team": "blue", "clue": ["travel", 2, ["organ", "chamber"]], "giver": "human", "history": []}');
INSERT INTO "study_entries" VALUES(18,3,'b5','e57911eb23ab53b90e8423289b77fd858513a5f5ebfe91ebd1b19acdfb455334','3f0050bbd7d6c1975b84e38eb4797bc67a7a68d15b1ee87f0f5a7a41d77142d4',1,0,'{"board": "b5", "position": "1;classic;sentence:r,fan:n,thread:a,hip:n,stand:b,terminal:b,slide:r,pot:b,batter:r,navy:r,yard:b,edge:b", "team": "blue", "clue": ["house", 2, ["terminal", "stand"]], "giver": "human", "history": []}');
INSERT INTO "study_entries" VALUES(19,3,'board-1','0a71433e5e23af383c7f91adaa730e6dea135bf18bc8371be5b8a027f5e07b23',NULL,1,1,'{"board": "board-1", "position": "1;classic;reserve:n,vein:b,fortune:b,blade:n,stand:a,class:b,stitch:r,base:r,slope:b,whip:b,shade:r,act:r", "team": "blue", "clue": ["zebra", 2, ["vein", "fortune"]], "giver": "human", "history": []}');
CREATE TABLE study_items (
	id INTEGER NOT NULL, 
	study_id INTEGER NOT NULL, 
	content JSON NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(study_id) REFERENCES studies (id)
);
INSERT INTO "study_items" VALUES(1,1,'{"board": "b1", "sources": ["human"], "signatures": ["human"], "position": "1;classic;cocktail:n,ray:r,vessel:n,bridge:b,fan:b,circuit:a,passage:b,vault:r,mine:r,nut:b,slide:r,jacket:b", "team": "blue", "clues": [["water", 2, ["fan", "bridge"]]], "turns": [], "kind": "trial"}');
INSERT INTO "study_items" VALUES(2,1,'{"board": "b1", "sources": ["association:style=bold"], "signatures": ["association|style:bold|model:88f0b84e|version:1.0.0"], "position": "1;classic;cocktail:n,ray:r,vessel:n,bridge:b,fan:b,circuit:a,passage:b,vault:r,mine:r,nut:b,slide:r,jacket:b", "team": "blue", "clues": [["crazy", 2, ["nut", "fan"]]], "turns": [], "kind": "trial"}');
INSERT INTO "study_items" VALUES(3,1,'{"board": "b1", "sources": ["control"], "signatures": ["codebook|codebook:dictionary|codes:1|version:1.0.0"], "position": "1;classic;cocktail:n,ray:r,vessel:n,bridge:b,fan:b,circuit:a,passage:b,vault:r,mine:r,nut:b,slide:r,jacket:b", "team": "blue", "clues": [["brambles", 2, ["nut", "bridge"]]], "turns": [], "kind": "trial"}');
INSERT INTO "study_items" VALUES(4,1,'{"board": "b4", "sources": ["human"], "signatures": ["human"], "position": "1;classic;dribble:r,fountain:n,chamber:b,swallow:r,kite:n,organ:b,cork:b,capsule:r,buckle:a,bar:r,lap:b,quiver:b", "team": "blue", "clues": [["travel", 2, ["organ", "chamber"]]], "turns": [], "kind": "trial"}');
INSERT INTO "study_items" VALUES(5,1,'{"board": "b4", "sources": ["association:style=bold"], "signatures": ["association|style:bold|model:88f0b84e|version:1.0.0"], "position": "1;classic;dribble:r,fountain:n,chamber:b,swallow:r,kite:n,organ:b,cork:b,capsule:r,buckle:a,bar:r,lap:b,quiver:b", "team": "blue", "clues": [["heart", 2, ["organ", "chamber"]]], "turns": [], "kind": "trial"}');
INSERT INTO "study_items" VALUES(6,1,'{"board": "b4", "sources": ["control"], "signatures": ["codebook|codebook:dictionary|codes:1|version:1.0.0"], "position": "1;classic;dribble:r,fountain:n,chamber:b,swallow:r,kite:n,organ:b,cork:b,capsule:r,buckle:a,bar:r,lap:b,quiver:b", "team": "blue", "clues": [["timepieces", 2, ["organ", "cork"]]], "turns": [], "kind": "trial"}');
INSERT INTO "study_items" VALUES(7,1,'{"board": "b0", "sources": ["human"], "signatures": ["human"], "position": "1;classic;joint:r,valve:b,litter:b,blast:r,feather:r,pinch:n,pack:a,launch:b,fountain:n,order:b,hip:b,ring:r", "team": "blue", "clues": [["animal", 2, ["litter", "valve"]]], "turns": [], "kind": "trial"}');
INSERT INTO "study_items" VALUES(8,1,'{"board": "b0", "sources": ["association:style=bold"], "signatures": ["association|style:bold|model:88f0b84e|version:1.0.0"], "position": "1;classic;joint:r,valve:b,litter:b,blast:r,feather:r,pinch:n,pack:a,launch:b,fountain:n,order:b,hip:b,ring:r", "team": "blue", "clues": [["regulate", 2, ["valve", "order"]]], "turns": [], "kind": "trial"}');
INSERT INTO "study_items" VALUES(9,1,'{"board": "b0", "sources": ["control"], "signatures": ["codebook|codebook:dictionary|codes:1|version:1.0.0"], "position": "1;classic;joint:r,valve:b,litter:b,blast:r,feather:r,pinch:n,pack:a,launch:b,fountain:n,order:b,hip:b,ring:r", "team": "blue", "clues": [["bullfighter", 2, ["hip", "litter"]]], "turns": [], "kind": "trial"}');
INSERT INTO "study_items" VALUES(10,1,'{"board": "b5", "sources": ["human"], "signatures": ["human"], "position": "1;classic;sentence:r,fan:n,thread:a,hip:n,stand:b,terminal:b,slide:r,pot:b,batter:r,navy:r,yard:b,edge:b", "team": "blue", "clues": [["house", 2, ["terminal", "stand"]]], "turns": [], "kind": "trial"}');
INSERT INTO "study_items" VALUES(11,1,'{"board": "b5", "sources": ["association:style=bold"], "signatures": ["association|style:bold|model:88f0b84e|version:1.0.0"], "position": "1;classic;sentence:r,fan:n,thread:a,hip:n,stand:b,terminal:b,slide:r,pot:b,batter:r,navy:r,yard:b,edge:b", "team": "blue", "clues": [["garden", 2, ["yard", "pot"]]], "turns": [], "kind": "trial"}');
INSERT INTO "study_items" VALUES(12,1,'{"board": "b5", "sources": ["control"], "signatures": ["codebook|codebook:dictionary|codes:1|version:1.0.0"], "position": "1;classic;sentence:r,fan:n,thread:a,hip:n,stand:b,terminal:b,slide:r,pot:b,batter:r,navy:r,yard:b,edge:b", "team": "blue", "clues": [["ardently", 2, ["terminal", "pot"]]], "turns": [], "kind": "trial"}');
INSERT INTO "study_items" VALUES(13,1,'{"board": "board-5", "sources": ["association"], "signatures": ["association|style:balanced|model:88f0b84e|version:1.0.0"], "position": "1;classic;scoop:n,oyster:b,shuttle:b,canvas:r,summit:n,pot:r,flight:r,staple:b,strain:r,jacket:a,blade:b,prune:b", "team": "blue", "clues": [["cut", 2, ["blade", "prune"]]], "turns": [], "kind": "practice"}');
INSERT INTO "study_items" VALUES(14,1,'{"board": "board-6", "sources": ["association"], "signatures": ["association|style:balanced|model:88f0b84e|version:1.0.0"], "position": "1;classic;power:a,spin:b,mold:r,carriage:r,flame:b,nut:r,iris:b,tape:n,blaze:n,hive:r,pipe:b,cartridge:b", "team": "blue", "clues": [["round", 2, ["spin", "cartridge"]]], "turns": [], "kind": "attention check"}');
INSERT INTO "study_items" VALUES(15,2,'{"board": "b1", "sources": ["human"], "signatures": ["human"], "position": "1;classic;slide:r,mine:r,passage:b,circuit:a,fan:b,vault:r,cocktail:n,nut:b,ray:r,jacket:b,vessel:n,bridge:b", "team": "blue", "clues": [["water", 2, ["fan", "bridge"]]], "turns": [], "kind": "trial"}');
INSERT INTO "study_items" VALUES(16,2,'{"board": "b1", "sources": ["association:style=bold"], "signatures": ["association|style:bold|model:88f0b84e|version:1.0.0"], "position": "1;classic;slide:r,mine:r,passage:b,circuit:a,fan:b,vault:r,cocktail:n,nut:b,ray:r,jacket:b,vessel:n,bridge:b", "team": "blue", "clues": [["crazy", 2, ["nut", "fan"]]], "turns": [], "kind": "trial"}');
INSERT INTO "study_items" VALUES(17,2,'{"board": "b1", "sources": ["control"], "signatures": ["codebook|codebook:dictionary|codes:1|version:1.0.0"], "position": "1;classic;slide:r,mine:r,passage:b,circuit:a,fan:b,vault:r,cocktail:n,nut:b,ray:r,jacket:b,vessel:n,bridge:b", "team": "blue", "clues": [["brambles", 2, ["nut", "bridge"]]], "turns": [], "kind": "trial"}');
INSERT INTO "study_items" VALUES(18,2,'{"board": "b4", "sources": ["human"], "signatures": ["human"], "position": "1;classic;chamber:b,dribble:r,buckle:a,organ:b,fountain:n,lap:b,bar:r,kite:n,swallow:r,quiver:b,capsule:r,cork:b", "team": "blue", "clues": [["travel", 2, ["organ", "chamber"]]], "turns": [], "kind": "trial"}');
INSERT INTO "study_items" VALUES(19,2,'{"board": "b4", "sources": ["association:style=bold"], "signatures": ["association|style:bold|model:88f0b84e|version:1.0.0"], "position": "1;classic;chamber:b,dribble:r,buckle:a,organ:b,fountain:n,lap:b,bar:r,kite:n,swallow:r,quiver:b,capsule:r,cork:b", "team": "blue", "clues": [["heart", 2, ["organ", "chamber"]]], "turns": [], "kind": "trial"}');
INSERT INTO "study_items" VALUES(20,2,'{"board": "b4", "sources": ["control"], "signatures": ["codebook|codebook:dictionary|codes:1|version:1.0.0"], "position": "1;classic;chamber:b,dribble:r,buckle:a,organ:b,fountain:n,lap:b,bar:r,kite:n,swallow:r,quiver:b,capsule:r,cork:b", "team": "blue", "clues": [["timepieces", 2, ["organ", "cork"]]], "turns": [], "kind": "trial"}');
INSERT INTO "study_items" VALUES(21,2,'{"board": "b0", "sources": ["human"], "signatures": ["human"], "position": "1;classic;valve:b,fountain:n,pinch:n,hip:b,blast:r,launch:b,joint:r,feather:r,litter:b,ring:r,order:b,pack:a", "team": "blue", "clues": [["animal", 2, ["litter", "valve"]]], "turns": [], "kind": "trial"}');
INSERT INTO "study_items" VALUES(22,2,'{"board": "b0", "sources": ["association:style=bold"], "signatures": ["association|style:bold|model:88f0b84e|version:1.0.0"], "position": "1;classic;valve:b,fountain:n,pinch:n,hip:b,blast:r,launch:b,joint:r,feather:r,litter:b,ring:r,order:b,pack:a", "team": "blue", "clues": [["regulate", 2, ["valve", "order"]]], "turns": [], "kind": "trial"}');
INSERT INTO "study_items" VALUES(23,2,'{"board": "b0", "sources": ["control"], "signatures": ["codebook|codebook:dictionary|codes:1|version:1.0.0"], "position": "1;classic;valve:b,fountain:n,pinch:n,hip:b,blast:r,launch:b,joint:r,feather:r,litter:b,ring:r,order:b,pack:a", "team": "blue", "clues": [["bullfighter", 2, ["hip", "litter"]]], "turns": [], "kind": "trial"}');
INSERT INTO "study_items" VALUES(24,2,'{"board": "b5", "sources": ["human"], "signatures": ["human"], "position": "1;classic;batter:r,hip:n,pot:b,navy:r,edge:b,sentence:r,slide:r,stand:b,terminal:b,thread:a,yard:b,fan:n", "team": "blue", "clues": [["house", 2, ["terminal", "stand"]]], "turns": [], "kind": "trial"}');
INSERT INTO "study_items" VALUES(25,2,'{"board": "b5", "sources": ["association:style=bold"], "signatures": ["association|style:bold|model:88f0b84e|version:1.0.0"], "position": "1;classic;batter:r,hip:n,pot:b,navy:r,edge:b,sentence:r,slide:r,stand:b,terminal:b,thread:a,yard:b,fan:n", "team": "blue", "clues": [["garden", 2, ["yard", "pot"]]], "turns": [], "kind": "trial"}');
INSERT INTO "study_items" VALUES(26,2,'{"board": "b5", "sources": ["control"], "signatures": ["codebook|codebook:dictionary|codes:1|version:1.0.0"], "position": "1;classic;batter:r,hip:n,pot:b,navy:r,edge:b,sentence:r,slide:r,stand:b,terminal:b,thread:a,yard:b,fan:n", "team": "blue", "clues": [["ardently", 2, ["terminal", "pot"]]], "turns": [], "kind": "trial"}');
INSERT INTO "study_items" VALUES(27,2,'{"board": "board-5", "sources": ["association"], "signatures": ["association|style:balanced|model:88f0b84e|version:1.0.0"], "position": "1;classic;strain:r,canvas:r,staple:b,oyster:b,prune:b,shuttle:b,jacket:a,pot:r,blade:b,flight:r,summit:n,scoop:n", "team": "blue", "clues": [["cut", 2, ["blade", "prune"]]], "turns": [], "kind": "practice"}');
INSERT INTO "study_items" VALUES(28,2,'{"board": "board-6", "sources": ["association"], "signatures": ["association|style:balanced|model:88f0b84e|version:1.0.0"], "position": "1;classic;hive:r,flame:b,mold:r,carriage:r,cartridge:b,spin:b,power:a,pipe:b,iris:b,blaze:n,tape:n,nut:r", "team": "blue", "clues": [["round", 2, ["spin", "cartridge"]]], "turns": [], "kind": "attention check"}');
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
INSERT INTO "study_participants" VALUES(1,1,'12adf80f091c5094be0ac472f2a15590a31da8f60811dec04f2dc238f653c200','5693e7dae29597d4eb5e39eb4480a9afc0b92e95716697f632712bdb1f5f0701',0,1.7982262173087286949e+09,1.7982262173116743565e+09);
INSERT INTO "study_participants" VALUES(2,1,'3bee56d44f9a3f0c9798dc9d9fd74df51763332ebdf127828f7571dcbd1f9175','2695c970fcbd99c37d53587bc07538d7b45ea2ad4dbd5d33cd3e736f6a684aac',0,1.79822621734318900113e+09,1.79822621734631133078e+09);
INSERT INTO "study_participants" VALUES(3,1,'f09e27b699a7c3463ab07aea07b438fa08ee79c8d2cbdf91990662eb737ca729','03ba93ad028ce420aa0a1d5dbf7b4fc837fcff9257e44b93ab6761cc353984f3',0,1.79822621737196731571e+09,1.79822621737738037113e+09);
INSERT INTO "study_participants" VALUES(4,2,'69ee4dabf77e750427fc91905b400aaeb014c20c0197d89d805c51d5262645c5','397a10ce4c7978e4452135939c03064e988df45d224797a0d671a60cb632328d',0,1.79822621798631930353e+09,1.79822621798799157141e+09);
INSERT INTO "study_participants" VALUES(5,2,'5dad9132f4486c6943e7365f64e3c7b64e9714c8d72d2a93e4d6e3cf02d85350','f5622902471523ef4d479ef26333436959d93cec5815ecb1ddee3410dc80f5bd',0,1.79822621801291322707e+09,1.79822621801738572119e+09);
INSERT INTO "study_participants" VALUES(6,2,'97cd9fc3eda0bd001422b32bc223beee4d4850c26dad4f4873f3c6f66f73481c','4dc633f8788b6fe2f35025a9b3d2fe92ca78d79bdee1c131d6023bbdd82a4989',0,1798226218.0456,1.79822621804715847967e+09);
INSERT INTO "study_participants" VALUES(7,3,'6374428fac4bffbde3d07448e57bbf5e2b2c4c8f311addc713c0ae18880f96c5','6c9bf57c097432becde5dc5d836f917b7f105dc2ab888a228f3498ca285f081d',1,1.79822621810605454443e+09,NULL);
INSERT INTO "study_participants" VALUES(8,3,'380ff3d895e4b175c9a692ce42fc6f2a4766c17c1460f2c26039527dcdc719ba','f26ef940cf2afcdab7a09f5dbed196e9a00f85e361ab58b66fe944a727eeafea',1,1.79822621810805344582e+09,NULL);
INSERT INTO "study_participants" VALUES(9,3,'06967a2c601d9b654ab82930cf22eeeb45f1299c6b33f0a171a3928fc4f3f5f4','37e4282f28336b51b23c1d996b17524b4ccd34aee9f57a8f5e1cd9f825e3ddee',1,1.79822621811341905586e+09,NULL);
INSERT INTO "study_participants" VALUES(10,3,'e98638ba773b66e15e88a449c68db7e87042c41252b5c782cc6da2bb8df7745a','d7d33f3cdb7155c694c561692a28060fe1b0330d4f60eb004db7066533d5860a',1,1.79822621811739277839e+09,NULL);
INSERT INTO "study_participants" VALUES(11,3,'d14a07611dfbd274127b4da39d58dca3c4a8137effc10fb034c203ca429ab98c','f8ce396b7a8b39b641e570991cfb7497b141ad1e1d3899011bf099d17ac1371c',1,1.7982262181213872433e+09,NULL);
INSERT INTO "study_participants" VALUES(12,3,'3188f86a7f42cc3a80e8a1509f75c6ee49bd15fe4b216a70b049ac1957055a42','162643e9e5c4ce1f49269bb9c130c9ee3f12637f51e924491bf22f21081309ee',1,1.79822621812538647654e+09,NULL);
INSERT INTO "study_participants" VALUES(13,3,'7623f5c38a6f9431d7517e8b6b572d15016660f5aa29e181c02a682b5e5d2b73','6a63319886f1e1439bb17e0624d0bc336dc961a0def100c9f42a84e5b8122102',1,1.7982262181294107437e+09,NULL);
INSERT INTO "study_participants" VALUES(14,3,'b6cd1887850db9db3006361f0b0f0b88fe4ba8378b52b61317413aa99bc6e009','02d75b9ed2e969461e581eed69588ef2cc445b6891a20e81d93c04968d4215a1',1,1.79822621813337039952e+09,NULL);
INSERT INTO "study_participants" VALUES(15,3,'70a2b289bf6def2346bbe24e530c3ddd2e8bbf70fadcc537cdfdd20bb9970ccd','1f96be6e8194c851a41c6b43f44a75a5469c6a1ced56cd58fa6ac6b24a13717d',1,1.79822621813740134242e+09,NULL);
INSERT INTO "study_participants" VALUES(16,3,'3de9baa2e8232943ff5a2300389ab6a08baaf2cbccd58407d4d2742714d1bb71','cb8f009fd342455e1d315b3f0dd5ee16deecc62ea5dce996e2fe796f0753ca26',1,1.79822621814028382304e+09,NULL);
INSERT INTO "study_participants" VALUES(17,3,'59b9f704b2e158d9a51d02e8d4816c7234422a34f37d025bcffd807dc0e99889','bafafb09e6f80ef6ff787905482acc345346ca0928b728e044e9d9474ec4f022',1,1.79822621814193582536e+09,NULL);
INSERT INTO "study_participants" VALUES(18,3,'0ccacd9e9be611dd95640dce20867c70a1a8d9f52ed2cc72e4ab23df59c242ab','dd6af96c0806e4dc75cbdc6615bcb167991cf169c2d4d6e9cbcb7d0d06f2f107',1,1.79822621814770722391e+09,NULL);
INSERT INTO "study_participants" VALUES(19,3,'7033de2931d29565991e9179bf28e970e9a226e7cb3d8bd7bb1885d14a6cc336','4076417b7898555b8680adf48e9eb0a7741ca8387409e3f928497150d0a7690e',1,1.79822621815344667437e+09,NULL);
INSERT INTO "study_participants" VALUES(20,3,'9fab66b943f10fc81d2ba81a729f033fd027bf4e9073bc4380cc902a7c5b828b','ec987d02948e928319270bcef9f1d8a6dd099669383f27c3f24ba3dce251c2de',1,1.79822621815738296511e+09,NULL);
INSERT INTO "study_participants" VALUES(21,3,'5f9d9e0fa8272fe0e71687acccbacc8ab1ad8d37529a058b891f31f6c07f3004','89761ae71be8eccdc2423f4c2238d4c49fa20e85f6dc05d50633a18c60c995f7',1,1.79822621816138195991e+09,NULL);
INSERT INTO "study_participants" VALUES(22,3,'24c7dab0b0ce48876ecd657029057c86ccbdf634524e56044ec184ead4373cf0','5fc3eaaab4a515dea0792e2fe6657ec7aa1b46b252f90d52e2981f9dd454118e',1,1.7982262181654143333e+09,NULL);
INSERT INTO "study_participants" VALUES(23,3,'56ef32aee38f7d8fd5ebc93e55aae78d70a69d0774d47528434132a0a006394b','c396c5f15c83748959e508f373400a09ef8c364b3b4d962742c3f04848e1f41d',1,1.79822621816942024232e+09,NULL);
INSERT INTO "study_participants" VALUES(24,3,'8ec144188163f937b44f026a7ac0adabbee13dcc513dc1ba932ef3860a027b9b','0a71433e5e23af383c7f91adaa730e6dea135bf18bc8371be5b8a027f5e07b23',1,1.79822621817340707779e+09,NULL);
CREATE TABLE study_settings (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "study_settings" VALUES('version','1');
INSERT INTO "study_settings" VALUES('passphrase','scrypt$16384$8$5$f9c1aea401392f671f4ceba505b4dd5c$16334e48ace0c37e4ef3a0771b1dc70e3c5bd1fb119c0b5c88b0c68a85617914b248f92f2eb339dac3a3a2379d1dff422b5d330644eaf4e5c73a662a9871529b');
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
INSERT INTO "study_trials" VALUES(1,0,13,0,1.7982262173225615025e+09,1.79822621732858300208e+09,'{"choice": 1, "confidence": 3, "reason": "=synthetic, \u201cso\u201d", "picks": []}');
INSERT INTO "study_trials" VALUES(1,1,2,0,1.79822621733044791221e+09,1.79822621733105731008e+09,'{"choice": 1, "confidence": 3, "reason": "=synthetic, \u201cso\u201d", "picks": []}');
INSERT INTO "study_trials" VALUES(1,2,14,1,1.79822621733235669134e+09,1.79822621733288908005e+09,'{"choice": 1, "confidence": 3, "reason": "=synthetic, \u201cso\u201d", "picks": []}');
INSERT INTO "study_trials" VALUES(1,3,7,0,1.79822621733402752877e+09,1.79822621733451056477e+09,'{"choice": 1, "confidence": 3, "reason": "=synthetic, \u201cso\u201d", "picks": []}');
INSERT INTO "study_trials" VALUES(1,4,11,1,1.7982262173368983269e+09,1.79822621733805084222e+09,'{"choice": 1, "confidence": 3, "reason": "=synthetic, \u201cso\u201d", "picks": []}');
INSERT INTO "study_trials" VALUES(1,5,6,1,1.79822621734083271027e+09,1.79822621734133887292e+09,'{"choice": 1, "confidence": 3, "reason": "=synthetic, \u201cso\u201d", "picks": []}');
INSERT INTO "study_trials" VALUES(2,0,13,0,1.7982262173539659977e+09,1.79822621735452747348e+09,'{"choice": 0, "confidence": 3, "reason": "=synthetic, \u201cso\u201d", "picks": []}');
INSERT INTO "study_trials" VALUES(2,1,3,0,1.79822621735568523399e+09,1.79822621736050772666e+09,'{"choice": 0, "confidence": 3, "reason": "=synthetic, \u201cso\u201d", "picks": []}');
INSERT INTO "study_trials" VALUES(2,2,8,1,1.79822621736171412475e+09,1.79822621736221218108e+09,'{"choice": 0, "confidence": 3, "reason": "=synthetic, \u201cso\u201d", "picks": []}');
INSERT INTO "study_trials" VALUES(2,3,14,1,1.79822621736333417897e+09,1.79822621736383080484e+09,'{"choice": 1, "confidence": 3, "reason": "=synthetic, \u201cso\u201d", "picks": []}');
INSERT INTO "study_trials" VALUES(2,4,10,0,1.79822621736500167844e+09,1.79822621736848974223e+09,'{"choice": 0, "confidence": 3, "reason": "=synthetic, \u201cso\u201d", "picks": []}');
INSERT INTO "study_trials" VALUES(2,5,4,1,1.79822621736966729161e+09,1.79822621737017226224e+09,'{"choice": 0, "confidence": 3, "reason": "=synthetic, \u201cso\u201d", "picks": []}');
INSERT INTO "study_trials" VALUES(3,0,13,0,NULL,NULL,NULL);
INSERT INTO "study_trials" VALUES(3,1,5,0,NULL,NULL,NULL);
INSERT INTO "study_trials" VALUES(3,2,1,0,NULL,NULL,NULL);
INSERT INTO "study_trials" VALUES(3,3,10,1,NULL,NULL,NULL);
INSERT INTO "study_trials" VALUES(3,4,14,1,NULL,NULL,NULL);
INSERT INTO "study_trials" VALUES(3,5,9,1,NULL,NULL,NULL);
INSERT INTO "study_trials" VALUES(4,0,27,0,1.79822621799509835237e+09,1.79822621799567055698e+09,'{"choice": null, "confidence": null, "reason": "", "picks": ["strain", "canvas"]}');
INSERT INTO "study_trials" VALUES(4,1,16,0,1.79822621800088644026e+09,1.7982262180014324188e+09,'{"choice": null, "confidence": null, "reason": "", "picks": ["slide", "mine"]}');
INSERT INTO "study_trials" VALUES(4,2,28,1,1.79822621800257468225e+09,1.79822621800311517712e+09,'{"choice": null, "confidence": null, "reason": "", "picks": ["tape"]}');
INSERT INTO "study_trials" VALUES(4,3,21,0,1.79822621800427103044e+09,1.79822621800480818743e+09,'{"choice": null, "confidence": null, "reason": "", "picks": ["valve", "fountain"]}');
INSERT INTO "study_trials" VALUES(4,4,25,1,1.79822621800884413717e+09,1.79822621800937056538e+09,'{"choice": null, "confidence": null, "reason": "", "picks": ["batter", "hip"]}');
INSERT INTO "study_trials" VALUES(4,5,20,1,1.79822621801048922541e+09,1.79822621801108026504e+09,'{"choice": null, "confidence": null, "reason": "", "picks": ["chamber", "dribble"]}');
INSERT INTO "study_trials" VALUES(5,0,27,0,1.79822621802185153962e+09,1.79822621802456450467e+09,'{"choice": null, "confidence": null, "reason": "", "picks": ["strain", "canvas"]}');
INSERT INTO "study_trials" VALUES(5,1,17,0,1.7982262180257501602e+09,1.79822621802854919429e+09,'{"choice": null, "confidence": null, "reason": "", "picks": ["slide", "mine"]}');
INSERT INTO "study_trials" VALUES(5,2,22,1,1.79822621802970981593e+09,1.79822621803024196621e+09,'{"choice": null, "confidence": null, "reason": "", "picks": ["valve", "fountain"]}');
INSERT INTO "study_trials" VALUES(5,3,28,1,1.79822621803251528737e+09,1.79822621803659343721e+09,'{"choice": null, "confidence": null, "reason": "", "picks": ["tape"]}');
INSERT INTO "study_trials" VALUES(5,4,24,0,1.79822621803782391547e+09,1.79822621803835749629e+09,'{"choice": null, "confidence": null, "reason": "", "picks": ["batter", "hip"]}');
INSERT INTO "study_trials" VALUES(5,5,18,1,1.79822621803952383996e+09,1.79822621804005026817e+09,'{"choice": null, "confidence": null, "reason": "", "picks": ["chamber", "dribble"]}');
INSERT INTO "study_trials" VALUES(6,0,27,0,NULL,NULL,NULL);
INSERT INTO "study_trials" VALUES(6,1,19,0,NULL,NULL,NULL);
INSERT INTO "study_trials" VALUES(6,2,15,0,NULL,NULL,NULL);
INSERT INTO "study_trials" VALUES(6,3,24,1,NULL,NULL,NULL);
INSERT INTO "study_trials" VALUES(6,4,28,1,NULL,NULL,NULL);
INSERT INTO "study_trials" VALUES(6,5,23,1,NULL,NULL,NULL);
CREATE INDEX ix_study_participants_study_id ON study_participants (study_id);
CREATE INDEX ix_study_items_study_id ON study_items (study_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('study_entries',19);
INSERT INTO "sqlite_sequence" VALUES('study_participants',24);
COMMIT;
