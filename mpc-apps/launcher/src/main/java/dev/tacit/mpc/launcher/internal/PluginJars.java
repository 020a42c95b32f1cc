package dev.tacit.mpc.launcher.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import dev.tacit.mpc.app.App;
import dev.tacit.mpc.app.Verb;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.function.Consumer;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;

/** The jars of {@code --plugin-dir}. Each is tried by itself first, so that a broken one costs only its own plugins. */
final class PluginJars {
    private static final ClassLoader BUILT_IN = PluginJars.class.getClassLoader();

    private PluginJars() {}

    /** Makes the sound jars visible to this thread and to those that it starts, and warns of each other one. */
    static void install(List<String> directories, Consumer<String> warnings) throws IOException {
        Thread.currentThread().setContextClassLoader(BUILT_IN);
        List<Path> jars = new ArrayList<>(jarsIn(directories));
        // A jar may have needed classes of one that was left out after it.
        for (int before = 0; before != jars.size(); ) {
            before = jars.size();
            Set<String> taken = new HashSet<>();
            for (Path jar : List.copyOf(jars)) {
                try {
                    taken.addAll(tryOut(jar, jars, taken));
                } catch (IOException | RuntimeException | LinkageError | ServiceConfigurationError e) {
                    jars.remove(jar);
                    warnings.accept(jar + " is left out: " + reason(e));
                }
            }
        }
        if (!jars.isEmpty()) {
            Thread.currentThread().setContextClassLoader(new URLClassLoader(urls(jars), BUILT_IN));
        }
    }

    private static Set<Path> jarsIn(List<String> directories) throws IOException {
        Set<Path> jars = new LinkedHashSet<>();
        for (String directory : directories) {
            checkArgument(Files.isDirectory(Path.of(directory)), "--plugin-dir %s: not a directory", directory);
            try (Stream<Path> files = Files.list(Path.of(directory).normalize())) {
                files.filter(file -> Ascii.toLowerCase(file.toString()).endsWith(".jar"))
                        .sorted()
                        .forEachOrdered(jars::add);
            }
        }
        return jars;
    }

    /** Makes every plugin of a jar, and returns their kinds and names. */
    private static List<String> tryOut(Path jar, List<Path> all, Set<String> taken) throws IOException {
        // A class loader passes over a file that is no jar in silence.
        new JarFile(jar.toFile()).close();
        List<String> names = new ArrayList<>();
        try (URLClassLoader registry = new URLClassLoader(urls(List.of(jar)), null);
                URLClassLoader classes =
                        new URLClassLoader(urls(Lists.asList(jar, all.toArray(Path[]::new))), BUILT_IN)) {
            ClassLoader onlyItsServices = new ClassLoader(classes) {
                @Override
                public Enumeration<URL> getResources(String name) throws IOException {
                    return registry.findResources(name);
                }
            };
            for (PluginKind<?> kind : PluginKind.ALL) {
                names.addAll(namesOf(kind, onlyItsServices, registry));
            }
        }
        names.forEach(name -> checkArgument(!taken.contains(name), "an earlier jar has the %s", name));
        return names;
    }

    private static <T> List<String> namesOf(PluginKind<T> kind, ClassLoader loader, URLClassLoader jar) {
        List<String> names = new ArrayList<>();
        for (T plugin : ServiceLoader.load(kind.service(), loader)) {
            // On the module path, every loader finds the built-in plugins as well.
            if (!plugin.getClass().getModule().isNamed()) {
                String type = plugin.getClass().getName();
                // A plugin's sources jar registers it too, and must not take its name.
                checkArgument(
                        plugin.getClass().getClassLoader() == BUILT_IN
                                || jar.findResource(type.replace('.', '/') + ".class") != null,
                        "it registers %s, which is in another jar",
                        type);
                String name = Ascii.toLowerCase(kind.nameOf().apply(plugin));
                boolean builtIn = kind.installed().stream().map(kind.nameOf()).anyMatch(name::equals)
                        || plugin instanceof Verb && Main.hasOwnCommand(name);
                checkArgument(!builtIn, "the %s %s is built in", kind.label(), name);
                if (plugin instanceof App app) {
                    RunCommand.forApp(app);
                } else if (plugin instanceof Verb) {
                    CommandSpec.forAnnotatedObject(plugin);
                }
                names.add(kind.label() + " " + name);
            }
        }
        return names;
    }

    private static String reason(Throwable failure) {
        Throwable root = Throwables.getRootCause(failure);
        if (failure instanceof IOException) {
            return "it cannot be read as a jar (" + failure.getMessage() + ")";
        }
        return failure instanceof IllegalArgumentException ? String.valueOf(failure.getMessage()) : root.toString();
    }

    private static URL[] urls(List<Path> jars) throws MalformedURLException {
        URL[] urls = new URL[jars.size()];
        for (int i = 0; i < urls.length; i++) {
            urls[i] = jars.get(i).toUri().toURL();
        }
        return urls;
    }
}
