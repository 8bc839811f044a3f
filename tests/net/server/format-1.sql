-- A database of format 1, from pg_dump. Every later version must open it, so it is never edited.

CREATE TABLE public.transom_format (
    format integer NOT NULL
);

CREATE TABLE public.transom_level (
    is_only boolean DEFAULT true NOT NULL,
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    default_world text NOT NULL,
    path text NOT NULL,
    digest text NOT NULL,
    files text[] NOT NULL,
    author_secret text NOT NULL,
    CONSTRAINT transom_level_is_only_check CHECK (is_only)
);

CREATE TABLE public.transom_places (
    world text NOT NULL,
    player text NOT NULL,
    place text NOT NULL
);

CREATE TABLE public.transom_players (
    id text NOT NULL,
    credential_digest text NOT NULL,
    name text NOT NULL
);

CREATE TABLE public.transom_rows (
    world text NOT NULL,
    key_digest bytea NOT NULL,
    "position" bigint NOT NULL,
    key text NOT NULL,
    value text NOT NULL
);

CREATE SEQUENCE public.transom_rows_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.transom_rows_position_seq OWNED BY public.transom_rows."position";

CREATE TABLE public.transom_worlds (
    name text NOT NULL,
    revision integer DEFAULT 0 NOT NULL,
    level text NOT NULL,
    lease integer DEFAULT 0 NOT NULL,
    checkpoint integer DEFAULT 0 NOT NULL,
    room text,
    backend integer,
    renewed_at timestamp with time zone
);

ALTER TABLE ONLY public.transom_rows ALTER COLUMN "position" SET DEFAULT nextval('public.transom_rows_position_seq'::regclass);

INSERT INTO public.transom_format (format) VALUES (1);

INSERT INTO public.transom_level (is_only, id, default_world, path, digest, files, author_secret) VALUES (true, '73b6e59e-9bdb-4de2-a23e-00167ee80515', 'hall', '/srv/game/hall.json', '34acf2f37b2757bf1716788366794abfdef48ee4f6a661de487653ee62bfdcbb', '{}', 'a-secret-of-the-author');

INSERT INTO public.transom_places (world, player, place) VALUES ('hall', 'af78ab9c-d62d-45d5-ae31-ef254cd895bb', '{"components":{"InRoom":"r1","Transform":{"position":[0,0,-1.0500142574310303],"rotation":[0,0,0,-1],"scale":[1,1,1]},"FirstPerson":{"pitch":0},"RigidBody":{"velocity":[0,0,0]},"Traveler":{"scale":1,"gravity":null}},"assets":{}}');

INSERT INTO public.transom_players (id, credential_digest, name) VALUES ('af78ab9c-d62d-45d5-ae31-ef254cd895bb', '2b25d0866648c0e7f2c6cd6e4dbf7becb817450a04024d0c078584cb0d55eea6', 'Ann');

INSERT INTO public.transom_rows (world, key_digest, "position", key, value) VALUES ('hall', '\xf30a9640d01657f0103469ba606e8c62afaad6e9f1a74b69ad1721c5970df19a', 1, 'entity:r0', '{"entity":{"name":"r0","Room":{},"Interior":{"size":[6,3,8]},"Transform":{}},"place":0}');
INSERT INTO public.transom_rows (world, key_digest, "position", key, value) VALUES ('hall', '\x36b33417804b79c62134e7754a46869c5dc1cfcf3efee40d5e8d038fbe7b3e1a', 2, 'entity:r1', '{"entity":{"name":"r1","Room":{},"Interior":{"size":[6,3,8]},"Transform":{}},"place":2}');
INSERT INTO public.transom_rows (world, key_digest, "position", key, value) VALUES ('hall', '\x723bad54758c1ee0a4be6f3c8ce7e46151e01a8a5a9a15ad469887989bda2924', 3, 'entity:n0', '{"entity":{"name":"n0","InRoom":"r0","Transform":{"position":[0,1.25,-4]},"Aperture":{"width":2,"height":2.5},"PortalLink":{"to":"s1"}},"place":1}');
INSERT INTO public.transom_rows (world, key_digest, "position", key, value) VALUES ('hall', '\x3766713254e1f91560b6df97535dfaee56439d54bd75d46acd38604010af1bd5', 4, 'entity:s1', '{"entity":{"name":"s1","InRoom":"r1","Transform":{"position":[0,1.25,4],"rotation":[0,1,0,0]},"Aperture":{"width":2,"height":2.5}},"place":3}');
INSERT INTO public.transom_rows (world, key_digest, "position", key, value) VALUES ('hall', '\x5be73a58a93899a78f7dd301c2aed8915a6b32fb96d8e9c9847f44aacda32310', 6, 'entity:crate', '{"entity":{"name":"crate","InRoom":"r0","Transform":{"position":[1.9996427297592163,0.1999310702085495,2.000429391860962],"rotation":[-2.872054665161239e-7,0.000005441331722896505,-1.4222581512301707e-7,0.9999999999851445]},"Mesh":{"size":[0.4,0.4,0.4]},"Material":{},"Traveler":{},"Collider":{"density":100},"RigidBody":{}},"place":5}');
INSERT INTO public.transom_rows (world, key_digest, "position", key, value) VALUES ('hall', '\x41d311a605520fc7b8b9a980a79437a26e26cebcbfdd569dd78d30f7cb3e7237', 5, 'resources', '{"ViewBudget":{"maxDepth":32,"maxViews":128,"minShare":0.00002,"maxDistance":null,"fadeDistance":5},"LightBudget":{"hops":2,"maxBeams":128,"maxShadowTiles":36,"shadowSize":1024},"SoundBudget":{"maxHops":8,"maxWays":128,"maxVoices":32},"SoundMix":{"volume":1},"Streaming":{"hops":2,"spareBytes":67108864},"Timing":{"step":0.016666666666666666,"speed":1,"longestFrame":0.25},"Time":{"elapsed":3.0666666666666607,"steps":184}}');

INSERT INTO public.transom_worlds (name, revision, level, lease, checkpoint, room, backend, renewed_at) VALUES ('hall', 2, '{
  "format": 1,
  "entities": [
    {"name":"r0","Room":{},"Interior":{"size":[6,3,8]}},
    {"name":"n0","InRoom":"r0","Transform":{"position":[0,1.25,-4]},"Aperture":{"width":2,"height":2.5},"PortalLink":{"to":"s1"}},
    {"name":"r1","Room":{},"Interior":{"size":[6,3,8]}},
    {"name":"s1","InRoom":"r1","Transform":{"position":[0,1.25,4],"rotation":[0,1,0,0]},"Aperture":{"width":2,"height":2.5}},
    {"InRoom":"r0","Transform":{"position":[0,0,-3]},"FirstPerson":{},"Character":{},"Carrier":{}},
    {"name":"crate","InRoom":"r0","Transform":{"position":[2,1,2]},"Mesh":{"size":[0.4,0.4,0.4]},"Collider":{"density":100},"RigidBody":{},"Traveler":{}}
  ]
}
', 1, 5, NULL, 9876, '2026-12-27 12:06:46.627945+00');

SELECT pg_catalog.setval('public.transom_rows_position_seq', 12, true);

ALTER TABLE ONLY public.transom_level
    ADD CONSTRAINT transom_level_pkey PRIMARY KEY (is_only);

ALTER TABLE ONLY public.transom_places
    ADD CONSTRAINT transom_places_pkey PRIMARY KEY (world, player);

ALTER TABLE ONLY public.transom_players
    ADD CONSTRAINT transom_players_credential_digest_key UNIQUE (credential_digest);

ALTER TABLE ONLY public.transom_players
    ADD CONSTRAINT transom_players_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.transom_rows
    ADD CONSTRAINT transom_rows_pkey PRIMARY KEY (world, key_digest);

ALTER TABLE ONLY public.transom_worlds
    ADD CONSTRAINT transom_worlds_pkey PRIMARY KEY (name);

ALTER TABLE ONLY public.transom_places
    ADD CONSTRAINT transom_places_world_fkey FOREIGN KEY (world) REFERENCES public.transom_worlds(name) ON DELETE CASCADE;

ALTER TABLE ONLY public.transom_rows
    ADD CONSTRAINT transom_rows_world_fkey FOREIGN KEY (world) REFERENCES public.transom_worlds(name) ON DELETE CASCADE;
