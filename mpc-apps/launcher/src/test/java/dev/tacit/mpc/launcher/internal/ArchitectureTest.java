package dev.tacit.mpc.launcher.internal;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.File;
import java.lang.module.ModuleFinder;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The rules of docs/architecture.md, held against everything that goes into the command line's jar. */
class ArchitectureTest {
    private static final JavaClasses ALL = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.tacit.mpc");
    private static final DescribedPredicate<JavaClass> KERNEL = in("kernel");
    private static final DescribedPredicate<JavaClass> CORE =
            in("spi", "library", "internal").or(resideInAnyPackage("dev.tacit.mpc"));
    private static final DescribedPredicate<JavaClass> APP_API =
            resideInAnyPackage("dev.tacit.mpc.app", "dev.tacit.mpc.app.internal");
    private static final DescribedPredicate<JavaClass> LAUNCHER = in("launcher");
    private static final DescribedPredicate<JavaClass> PROTOCOLS = in(modulesOf("mpc-protocols"));
    private static final DescribedPredicate<JavaClass> APPS = DescribedPredicate.not(
                    KERNEL.or(CORE).or(APP_API).or(LAUNCHER).or(PROTOCOLS))
            .and(resideInAnyPackage("dev.tacit.mpc.."));

    @Test
    void importsPointOneWayAndTheLauncherNamesNoAppOrProtocol() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("kernel")
                .definedBy(KERNEL)
                .layer("core")
                .definedBy(CORE)
                .layer("protocols")
                .definedBy(PROTOCOLS)
                .layer("app API")
                .definedBy(APP_API)
                .layer("apps")
                .definedBy(APPS)
                .layer("launcher")
                .definedBy(LAUNCHER)
                .whereLayer("kernel")
                .mayNotAccessAnyLayer()
                .whereLayer("core")
                .mayOnlyAccessLayers("kernel")
                .whereLayer("protocols")
                .mayOnlyAccessLayers("kernel", "core")
                .whereLayer("app API")
                .mayOnlyAccessLayers("kernel", "core")
                .whereLayer("launcher")
                .mayOnlyAccessLayers("kernel", "core", "app API")
                .whereLayer("launcher")
                .mayNotBeAccessedByAnyLayer()
                .check(ALL);
    }

    @Test
    void librariesNeedNoCommandLineAndOnlyCoreOpensSockets() {
        noClasses()
                .that(KERNEL.or(CORE).or(PROTOCOLS))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("picocli..", "com.fasterxml..")
                .check(ALL);
        noClasses()
                .that(DescribedPredicate.not(CORE))
                .should()
                .dependOnClassesThat()
                .haveNameMatching("dev\\.tacit\\.mpc\\.internal\\.(?!shared\\.).*")
                .check(ALL);
        // BGP is spoken to routers, and is no link between parties.
        noClasses()
                .that(DescribedPredicate.not(CORE.or(in("sixpack.internal.speaker"))))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.netty..")
                .check(ALL);
    }

    @Test
    void noExportedSignatureShowsALibraryOrAnInternalType() {
        assertThat(ALL.stream()
                        .filter(type -> type.getModifiers().contains(JavaModifier.PUBLIC)
                                && !type.getPackageName().contains(".internal"))
                        .flatMap(type -> type.getCodeUnits().stream())
                        .filter(unit -> unit.getModifiers().contains(JavaModifier.PUBLIC))
                        .filter(
                                unit -> unit.getAllInvolvedRawTypes().stream()
                                        .anyMatch(
                                                type -> type.getName()
                                                        .matches(
                                                                "(io\\.netty|com\\.sun\\.jna|com\\.google|org\\.bouncycastle|.*\\.internal)\\..*")))
                        .map(JavaCodeUnit::getFullName))
                .isEmpty();
    }

    @Test
    void modulesExportToEveryoneOnlyWhatIsPromised() {
        Stream<String> exported = Stream.of(
                        System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> entry.matches(".*/(target/classes|tacit-[^/]*jar)") && !entry.contains("testkit"))
                .flatMap(entry -> ModuleFinder.of(Path.of(entry)).findAll().stream())
                .filter(module -> module.descriptor().name().startsWith("dev.tacit"))
                .flatMap(module -> module.descriptor().exports().stream())
                .filter(export -> !export.isQualified())
                .map(export -> export.source().replaceFirst("dev.tacit.mpc.?", ""));
        assertThat(exported)
                .containsExactlyInAnyOrder(
                        "",
                        "library",
                        "spi",
                        "kernel",
                        "app",
                        "gmw",
                        "yao",
                        "arithmetic",
                        "ot",
                        "fss",
                        "pir",
                        "psi",
                        "pfe",
                        "paillierdgk",
                        "ecelgamal",
                        "bfv",
                        "circuits");
    }

    private static DescribedPredicate<JavaClass> in(String... packages) {
        return resideInAnyPackage(
                Stream.of(packages).map(name -> "dev.tacit.mpc." + name + "..").toArray(String[]::new));
    }

    private static String[] modulesOf(String directory) {
        return Stream.of(new File(System.getProperty("tacit.root"), directory).list())
                .map(name -> name.replace("-", ""))
                .toArray(String[]::new);
    }
}
